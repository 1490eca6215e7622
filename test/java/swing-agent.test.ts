import { describeContract } from "../contract/suite.ts";
import { FIXTURES } from "../support/java-fixtures.ts";
import { describeSwing } from "./swing-suite.ts";

describeContract({ name: "Swing (agent)", open: () => ({ command: FIXTURES.swing }) });

describeSwing({ command: FIXTURES.swing });
