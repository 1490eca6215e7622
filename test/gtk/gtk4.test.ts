import { describeContract } from "../contract/suite.ts";
import { FIXTURES } from "../support/java-fixtures.ts";

describeContract({
  name: "GTK 4",
  // A virtual screen has no GPU.
  open: () => ({ command: FIXTURES.gtk4, env: ["GSK_RENDERER=cairo"] }),
  unsupported: ["ids"],
  absent: {
    hidden: "GTK 4 leaves hidden widgets out of its tree.",
    table: "GTK 4 tells neither the number of rows nor those far from the screen.",
    rows: "GTK 4 has only the rows near the screen. `scroll` goes looking for the others.",
  },
});
