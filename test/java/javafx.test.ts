import { describeContract } from "../contract/suite.ts";
import { FIXTURES } from "../support/java-fixtures.ts";

describeContract({ name: "JavaFX (agent)", open: () => ({ command: FIXTURES.javafx, inject: true }) });
