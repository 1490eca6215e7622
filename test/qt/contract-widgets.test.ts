import { describeContract } from "../contract/suite.ts";
import { contractOf } from "./fixture.ts";

describeContract(contractOf(5, "widgets"));
describeContract(contractOf(6, "widgets"));
