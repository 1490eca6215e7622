import { expect, test } from "vitest";
import { bundling, REACT } from "./bundling.ts";

const pageWith = await bundling('<div id="box" style="width:300px"></div>');
const COMMON = `${REACT} const fruits = ["Apple", "Banana", "Cherry"], keep = (fruit) => { window.chosen = fruit };
  import { createApp } from "vue/dist/vue.esm-bundler.js";
  const vue = (library, template, options) =>
    createApp({ template, data: () => ({ fruits, fruit: "Apple" }), watch: { fruit: keep } }).use(library, options).mount(box);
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
    `import ElementPlus from "element-plus"; import "element-plus/dist/index.css";
    vue(ElementPlus, '<el-form-item label="Fruit"><el-select v-model="fruit"><el-option v-for="each in fruits" :value="each" /></el-select></el-form-item>')`,
  ],
  [
    "Vuetify",
    `import { createVuetify } from "vuetify/dist/vuetify.esm.js"; import "vuetify/dist/vuetify.css";
    vue(createVuetify(), '<v-select label="Fruit" :items="fruits" v-model="fruit" />')`,
  ],
  [
    "Quasar",
    `import * as components from "quasar"; import "quasar/dist/quasar.css";
    vue(components.Quasar, '<q-select label="Fruit" :options="fruits" v-model="fruit" />', { components })`,
  ],
  [
    "Naive UI",
    `import naive from "naive-ui";
    vue(naive, '<n-form-item label="Fruit"><n-select :options="fruits.map((value) => ({ label: value, value }))" v-model:value="fruit" /></n-form-item>')`,
  ],
  [
    "Semantic UI",
    `import { Form } from "semantic-ui-react"; import "semantic-ui-css/components/dropdown.css"; import "semantic-ui-css/components/transition.css";
    render(() => <Form><Form.Select label="Fruit" options={fruits.map((value) => ({ text: value, value }))} defaultValue="Apple" onChange={(_, { value }) => keep(value)} /></Form>)`,
  ],
  [
    "Ant Design",
    `import { Form, Select } from "antd";
    render(() => <Form><Form.Item label="Fruit" name="fruit" initialValue="Apple"><Select options={fruits.map((value) => ({ value }))} onChange={keep} /></Form.Item></Form>)`,
  ],
  [
    "Ionic",
    `import { initialize } from "@ionic/core/components"; import "@ionic/core/css/core.css";
    import { defineCustomElement as select } from "@ionic/core/components/ion-select.js";
    import { defineCustomElement as option } from "@ionic/core/components/ion-select-option.js";
    initialize(); select(); option();
    box.innerHTML = '<ion-select label="Fruit" value="Apple">' + fruits.map((each) => "<ion-select-option>" + each + "</ion-select-option>").join("") + "</ion-select>";
    box.addEventListener("ionChange", ({ detail }) => keep(detail.value))`,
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

test.each(["TreeSelect", "Cascader"])("Ant Design's %s takes a path", async (picker) => {
  const app = await pageWith(`${COMMON} import { Form, ${picker} as Picker } from "antd";
    const kinds = [{ label: "Stone fruit", value: "stone", children: [{ label: "Cherry", value: "cherry" }] }];
    render(() => <Form><Form.Item label="Fruit" name="fruit"><Picker treeData={kinds} options={kinds} onChange={(path) => keep([path].flat().pop())} /></Form.Item></Form>)`);
  await app.select("Fruit", "Stone fruit > Cherry");
  expect((await app.invoke({ script: "chosen" })).value).toBe("cherry");
});
