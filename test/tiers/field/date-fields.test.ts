import { expect, test } from "vitest";
import { bundling, REACT } from "./bundling.ts";

const pageWith = await bundling('<div id="box" style="padding:20px"></div>');
const NOW = { timeout_ms: 0 };

const mui = (field: string) => `${REACT} import * as X from "@mui/x-date-pickers"; import dayjs from "dayjs";
  import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
  const props = { label: "Due", onChange: (date) => { window.chosen = date && date.format("YYYY-MM-DD HH:mm") } };
  render(() => <X.LocalizationProvider dateAdapter={AdapterDayjs}>${field}</X.LocalizationProvider>)`;
const aria = (field: string, props = "", locale = "en-US") => `${REACT} import * as A from "react-aria-components";
  import { parseDate } from "@internationalized/date";
  render(() => <A.I18nProvider locale="${locale}"><A.${field} ${props} onChange={(date) => { window.chosen = date && String(date) }}>
    <A.Label>Due</A.Label><A.DateInput>{(segment) => <A.DateSegment segment={segment} />}</A.DateInput></A.${field}></A.I18nProvider>)`;
const reka = `import { createApp } from "vue/dist/vue.esm-bundler.js"; import { DateFieldRoot, DateFieldInput } from "reka-ui";
  createApp({ components: { DateFieldRoot, DateFieldInput }, data: () => ({ due: null }), watch: { due(date) { window.chosen = date ? String(date) : null } },
    template: '<label for="due">Due</label><DateFieldRoot id="due" style="display:flex" v-slot="{ segments }" v-model="due">' +
      '<DateFieldInput v-for="each in segments" :part="each.part">{{ each.value }}</DateFieldInput></DateFieldRoot>' }).mount(box)`;

test.each([
  ["MUI X, a date", mui("<X.DatePicker {...props} />"), "03/15/2024", /^2024-03-15/],
  ["MUI X, a month by its name", mui('<X.DateField format="MMMM DD YYYY" {...props} />'), "June 5 2024", /^2024-06-05/],
  ["MUI X, a month by its name, from ISO", mui('<X.DateField format="MMMM DD YYYY" {...props} />'), "2024-06-05", /^2024-06-05/],
  ["MUI X, a time", mui("<X.TimePicker {...props} />"), "2:30 PM", / 14:30$/],
  [
    "MUI X, over a date and time",
    mui('<X.DateTimePicker defaultValue={dayjs("2020-01-31T10:05")} {...props} />'),
    "2024-02-01 12:00 AM",
    /^2024-02-01 00:00$/,
  ],
  ["React Aria, from ISO", aria("DateField"), "2024-01-02", /^2024-01-02$/],
  ["React Aria, a time", aria("TimeField"), "1:05 pm", /^13:05/],
  [
    "React Aria, a 31st over a February",
    aria("DateField", 'defaultValue={parseDate("2021-02-10")}', "de-DE"),
    "31.12.2024",
    /^2024-12-31$/,
  ],
  ["Reka", reka, "3/15/2024", /^2024-03-15$/],
])("%s: a field in segments is filled, read and cleared by its label", async (_, script, value, chosen) => {
  const app = await pageWith(script);
  await app.fill("Due", value, NOW);
  expect((await app.invoke({ script: "chosen" })).value).toMatch(chosen);
  await app.expect("Due", { value, ...NOW });
  await app.clear("Due");
  expect((await app.invoke({ script: "chosen === null" })).value).toBe(true);
  await app.expect("Due", { value: "", ...NOW });
});

test("React Aria: a day that the month lacks, which the field corrects as the focus leaves, is not called done", async () => {
  const app = await pageWith(aria("DateField"));
  await expect(app.fill("Due", "2/30/2024", NOW)).rejects.toThrow(/holds "2\/29\/2024"/);
});
