import { describeContract } from "../contract/suite.ts";
import { FIXTURES } from "../support/java-fixtures.ts";

describeContract({
  name: "GTK 4",
  // A virtual screen has no GPU.
  open: () => ({ command: FIXTURES.gtk4, env: ["GSK_RENDERER=cairo"] }),
});
