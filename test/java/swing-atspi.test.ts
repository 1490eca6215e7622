import { describeContract } from "../contract/suite.ts";
import { FIXTURES } from "../support/java-fixtures.ts";
import { describeSwing } from "./swing-suite.ts";

describeContract({
  name: "Swing (AT-SPI)",
  open: () => ({ command: FIXTURES.swing }),
  absent: { ids: "The ATK wrapper does not tell component names. The agent does." },
});

describeSwing({ command: FIXTURES.swing });
