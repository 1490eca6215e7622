import { expect, test } from "vitest";
import { bundling, REACT } from "./bundling.ts";

const pageWith = await bundling('<div id="box" style="width:300px;margin:40px"></div>');
const COMMON = `${REACT} const keep = (value) => { window.committed = Number(value) };`;

test.each([
  [
    "MUI",
    `import { Slider } from "@mui/material";
    render(() => <Slider aria-label="Heat" defaultValue={10} onChangeCommitted={(_, value) => keep(value)} />)`,
  ],
  [
    "React Aria",
    `import { Label, Slider, SliderThumb, SliderTrack } from "react-aria-components";
    render(() => <Slider defaultValue={10} onChangeEnd={keep}><Label>Heat</Label>
      <SliderTrack style={{ height: 20 }}><SliderThumb style={{ width: 20, height: 20, background: "red" }} /></SliderTrack></Slider>)`,
  ],
  [
    "Mantine",
    `import { MantineProvider, Slider } from "@mantine/core"; import "@mantine/core/styles.css";
    render(() => <MantineProvider><Slider thumbLabel="Heat" defaultValue={10} onChangeEnd={keep} /></MantineProvider>)`,
  ],
])("%s: a slider commits the value that it is filled with", async (_, script) => {
  const app = await pageWith(`${COMMON} ${script}`);
  for (const value of [70, 0, 1, 100]) {
    await app.fill("Heat", String(value));
    expect((await app.invoke({ script: "window.committed" })).value).toBe(value);
  }
});
