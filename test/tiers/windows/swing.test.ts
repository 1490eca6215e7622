import { FIXTURE_FOLDER } from "../../support/java-fixtures.ts";
import { describeOnWindows } from "./suite.ts";
import { onWindows } from "./wine.ts";

await describeOnWindows("test/tiers/windows/swing.cases.ts", {
  SWING_FIXTURE: onWindows(`${FIXTURE_FOLDER}/swing`),
  PALPA_CACHE_DIR: onWindows(process.env.PALPA_CACHE_DIR ?? ""),
});
