import { describeOnWindows } from "./suite.ts";
import { onWindows } from "./wine.ts";

await describeOnWindows("test/tiers/windows/home.cases.ts", { MINGW_QT: onWindows(`${process.env.PALPA_TEST_CACHE}/qt6-mingw`) });
