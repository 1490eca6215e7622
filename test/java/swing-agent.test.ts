import { describeContract } from "../contract/suite.ts";
import { FIXTURES } from "../support/java-fixtures.ts";

describeContract({ name: "Swing (agent)", open: () => ({ command: FIXTURES.swing, inject: true }) });
