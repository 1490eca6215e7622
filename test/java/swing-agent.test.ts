import { describeContract } from "../contract/suite.ts";
import { FIXTURES } from "../support/java-fixtures.ts";
import { describeSwing } from "./swing-suite.ts";

describeContract({ name: "Swing (agent)", open: () => ({ command: FIXTURES.swing, inject: true }) });

describeSwing({ command: FIXTURES.swing, inject: true });
