import { describeContract } from "../contract/suite.ts";

const why = "A page has no exit code.";
describeContract({ name: "Web", open: () => ({ url: "test/apps/web/index.html" }), absent: { quit: why, crash: why } });
