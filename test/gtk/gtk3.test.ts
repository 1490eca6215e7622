import { describeContract } from "../contract/suite.ts";
import { FIXTURES } from "../support/java-fixtures.ts";

describeContract({ name: "GTK 3", open: () => ({ command: FIXTURES.gtk3 }) });
