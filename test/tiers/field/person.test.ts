import { expect, test } from "vitest";
import { recorded } from "../../support/person.ts";

test.for([
  [
    "FeatherPad",
    "featherpad -s",
    ["type Dear Ada", 'click menuitem "File"', 'click menuitem "New"', "type Second", "point textbox [focused]"],
  ],
  [
    "the GTK demo",
    "gtk3-demo --run=entry_buffer",
    ['click window "Entry Buffer" >> textbox [nth=1]', "type Twice", "key Tab", 'point window "Entry Buffer" >> textbox [nth=1]'],
  ],
])("a person's work in %s replays", async ([, command, job]) => {
  expect((await recorded({ command }, job)).join("\n")).toMatch(/fill: [\s\S]*expect: .*value: (Second|Twice)/);
});
