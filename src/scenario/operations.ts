// What the commands do with scenarios. They import it on first use, which keeps the parser, the runner and the reports out of the start.
export { mergeReports } from "../report/merge.ts";
export { publish, startReport } from "../report/publish.ts";
export { fromBlackbox, isBlackbox } from "./import/blackbox.ts";
export { findScenario, nameInLibrary, pathToSave, scenariosIn } from "./library.ts";
export { loadScenario, parseScenario } from "./parsing/scenario.ts";
export { draft } from "./recording/draft.ts";
export { reportRun, reportWork } from "./recording/report.ts";
export { save, savedText } from "./recording/save.ts";
export { SecretNames } from "./recording/secret-names.ts";
export { parseOptionsFor, replay, withExecutor } from "./runner/replay.ts";
export { published, runSuite } from "./runner/suite.ts";
export { syncScenario } from "./runner/sync.ts";
