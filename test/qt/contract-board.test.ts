import { afterAll } from "vitest";
import { describeContract } from "../contract/suite.ts";
import { startBoard } from "./board.ts";

const board = await startBoard();
afterAll(() => board.stop());

describeContract({
  name: "Qt 6 QML over SSH",
  env: { PALPA_CONFIG: board.config({ os: "linux", programs: { quick: board.program(`./quick ${board.at("qml/Main.qml")}`) } }) },
  open: () => ({ host: "board", command: "quick" }),
});
