import { execFileSync } from "node:child_process";

const folder = execFileSync("scripts/prepare/java", { encoding: "utf8" }).trim();

// The agent is built there already.
process.env.PALPA_CACHE_DIR = `${process.env.PALPA_TEST_CACHE}/agent`;

export const FIXTURES = {
  swing: `java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp ${folder}/swing Fixture`,
  javafx: `java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dprism.order=sw --module-path /usr/share/openjfx/lib --add-modules javafx.controls -cp ${folder}/javafx FxFixture`,
  gtk3: `${folder}/gtk3-fixture`,
  gtk4: `${folder}/gtk4-fixture`,
};
