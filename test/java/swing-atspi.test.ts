import { describeContract } from "../contract/suite.ts";
import { FIXTURES } from "../support/java-fixtures.ts";
import { describeSwing } from "./swing-suite.ts";

describeContract({
  name: "Swing (AT-SPI)",
  open: () => ({ command: FIXTURES.swing }),
  unsupported: ["ids"],
});

describeSwing({ command: FIXTURES.swing });
