import { expect, test } from "vitest";
import { bundling, REACT } from "./bundling.ts";

const pageWith = await bundling('<div id="box" style="width:300px"></div>');
const COMMON = `${REACT} const fruits = ["Apple", "Banana", "Cherry"], keep = (fruit) => { window.chosen = fruit };
  const plainSelect = () => {
    box.innerHTML = '<label for="fruit">Fruit</label><select id="fruit">' + fruits.map((each) => "<option>" + each).join("") + "</select>";
    box.lastChild.onchange = ({ target }) => keep(target.value);
    return box.lastChild;
  };`;

test.each([
  [
    "Mantine",
    `import { MantineProvider, Select } from "@mantine/core"; import "@mantine/core/styles.css";
    render(() => <MantineProvider><Select label="Fruit" data={fruits} defaultValue="Apple" onChange={keep} /></MantineProvider>)`,
  ],
  [
    "Radix",
    `import { Select, Theme } from "@radix-ui/themes"; import "@radix-ui/themes/styles.css";
    render(() => <Theme><form><label htmlFor="fruit">Fruit</label><Select.Root defaultValue="Apple" onValueChange={keep}><Select.Trigger id="fruit" />
      <Select.Content>{fruits.map((each) => <Select.Item key={each} value={each}>{each}</Select.Item>)}</Select.Content></Select.Root></form></Theme>)`,
  ],
  [
    "PrimeReact",
    `import { Dropdown } from "primereact/dropdown"; import "primereact/resources/themes/lara-light-blue/theme.css";
    render(() => {
      const [fruit, setFruit] = React.useState("Apple"); keep(fruit);
      return <><label htmlFor="fruit">Fruit</label><Dropdown inputId="fruit" options={fruits} value={fruit} onChange={({ value }) => setFruit(value)} /></>;
    })`,
  ],
  [
    "Element Plus",
    `import { createApp } from "vue/dist/vue.esm-bundler.js"; import ElementPlus from "element-plus"; import "element-plus/dist/index.css";
    const template = '<el-form-item label="Fruit"><el-select v-model="fruit" @change="keep"><el-option v-for="each in fruits" :value="each" /></el-select></el-form-item>';
    createApp({ template, data: () => ({ fruits, fruit: "Apple" }), methods: { keep } }).use(ElementPlus).mount(box)`,
  ],
  ["Choices", `import Choices from "choices.js"; import "choices.js/public/assets/styles/choices.css"; new Choices(plainSelect())`],
  ["Tom Select", `import TomSelect from "tom-select"; import "tom-select/dist/css/tom-select.css"; new TomSelect(plainSelect())`],
])("%s: a select is read and set by its label", async (_, script) => {
  const app = await pageWith(`${COMMON} ${script}`);
  await app.expect("Fruit", { value: "Apple" });
  await app.select("Fruit", "Cherry");
  expect((await app.invoke({ script: "chosen" })).value).toBe("Cherry");
  await app.expect("Fruit", { value: "Cherry" });
  await app.expect({ text: "Banana", not: true });
});
