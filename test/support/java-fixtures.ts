import { execFileSync } from "node:child_process";

export const FIXTURE_FOLDER = execFileSync("scripts/prepare/java", { encoding: "utf8" }).trim();

// The agent is built there already.
process.env.PALPA_CACHE_DIR = `${process.env.PALPA_TEST_CACHE}/agent`;

export const FIXTURES = {
  swing: `java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp ${FIXTURE_FOLDER}/swing Fixture`,
  javafx: `java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dprism.order=sw --module-path /usr/share/openjfx/lib --add-modules javafx.controls -cp ${FIXTURE_FOLDER}/javafx FxFixture`,
  gtk3: `${FIXTURE_FOLDER}/gtk3-fixture`,
  gtk4: `${FIXTURE_FOLDER}/gtk4-fixture`,
};

/** A test machine may be slow, and these only bound waits that end early. */
export const PATIENT = { timeout_ms: 15_000, hang_ms: 15_000, open_timeout_ms: 80_000 };
