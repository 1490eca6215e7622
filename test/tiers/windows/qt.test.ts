import { describeOnWindows } from "./suite.ts";
import { onWindows } from "./wine.ts";

const variables = { MINGW_QT: onWindows(`${process.env.PALPA_TEST_CACHE}/qt6-mingw`) };
await describeOnWindows("test/tiers/windows/qt-launch.cases.ts", variables);
await describeOnWindows("test/tiers/windows/qt-attach.cases.ts", variables);
