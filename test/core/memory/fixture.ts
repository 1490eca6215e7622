// The screens of test/apps/README.md, in memory.
import { button, checkbox, combo, dialog, el, field, group, is, row, set, table, text } from "./widget.ts";

const saying = (message: string) => (ui) => ui.say(message);
const telling = (ui, { name, value }) => ui.say(`${name}: ${value}`);
const branch = (role: string, name: string, own, ...children) => el(role, name, { states: ["collapsed"], ...own }, ...children);
const save = (ui) => ui.say(`Saved: ${ui.named("Name").value}, ${ui.named("Password").value.length}`);

function confirm(ui) {
  const answer = (name: string, message: string) =>
    button(name, () => {
      ui.replace(ui.named("Confirm"));
      ui.say(message);
    });
  ui.add(dialog("Confirm", text("Delete the note?"), answer("OK", "Deleted"), answer("Cancel", "Kept")));
}

const form = () => [
  field("Name", { id: "name", onEnter: (ui, { value }) => ui.say(`Submitted: ${value}`) }),
  field("Password", { states: ["editable", "password"] }),
  field("Notes", { states: ["editable", "multiline"] }),
  field("Serial", { value: "A-007", states: ["readonly"] }),
  field("Code", { format: (value) => value.slice(0, 4) }),
  field("Stubborn", { format: () => "" }),
  checkbox("Remember", { onChange: (ui, box) => ui.say(`Remember: ${is(box, "checked") ? "on" : "off"}`) }),
  checkbox("Stuck", { onChange: (_, box) => Object.assign(box, { states: ["unchecked"] }) }),
  el("radio", "Small", { states: ["checked"] }),
  el("radio", "Large", { states: ["unchecked"], onClick: saying("Size: Large") }),
  combo("Colour", ["Red", "Green", "Blue"], { onChange: telling }),
  el("slider", "Volume", { value: "10", format: (value) => String(Math.min(100, value)), onChange: telling }),
  el("spinbutton", "Count", { value: "1", states: ["editable"], onChange: telling }),
  button("Save", save, { id: "save" }),
  button("Locked", saying("Wrong"), { states: ["disabled"] }),
  button("Ghost", saying("Wrong"), { states: ["hidden"] }),
  ...["Billing", "Shipping"].map((name) => group(name, button("Change", saying(`Changed: ${name}`)))),
  button("Delete…", confirm),
];

function orders() {
  const rows = Array.from({ length: 1000 }, (_, index) => {
    const customer = ["Ada", "Bo", "Cy"][index] ?? `Customer ${index + 1}`;
    return row([`${index + 1}`, customer, `${10 * (index + 1)}`], { onClick: saying(`Selected: ${customer}`) });
  });
  return [table("Orders", ["ID", "Customer", "Total"], rows)];
}

function trees() {
  const folder = (name: string, inside) => branch("treeitem", name, { native: ["expand"] }, inside);
  const documents = folder("Documents", folder("Letters", el("treeitem", "To Ada", { onClick: saying("File: To Ada") })));
  const fruit = ["Apple", "Banana", "Cherry"].map((name) => el("option", name, { onClick: saying(`Fruit: ${name}`) }));
  return [el("tree", "Files", {}, documents, el("treeitem", "Pictures")), el("listbox", "Fruit", {}, ...fruit)];
}

function trouble() {
  const overlay = text("Overlay");
  const opener = button("Open Ada", (ui) => ui.say(`Opened: ${opener.name.slice(5)}`));
  const twin = () => button("Twin", saying("Twin clicked"));
  const print = (ui, line: string) => ui.link.log({ source: "stderr", level: "warning", text: line });
  const pad = (ui, { gesture, at: { point } }) =>
    ui.say(`Pad: ${gesture === "click" ? `click at ${Math.floor(point.x)},${Math.floor(point.y)}` : gesture.split("_")[0]}`);
  return [
    opener,
    button("Reuse", () => Object.assign(opener, { name: "Open Bo" })),
    button("Temporary", saying("Wrong")),
    button("Remove", (ui) => ui.replace(ui.named("Temporary"))),
    twin(),
    button("Rebuild", (ui) => ui.replace(ui.named("Twin"), twin())),
    button("Later", (ui) => setTimeout(() => ui.add(button("Arrived", saying("Arrived clicked"))), 300)),
    button("Busy", (ui) => Object.assign(ui, { busyUntil: Date.now() + 1000 }).say("Busy done")),
    button("Freeze", (ui) => Object.assign(ui, { busyUntil: Number.POSITIVE_INFINITY })),
    button("Crash", (ui) => {
      print(ui, "fixture crash");
      ui.exit({ exit_code: 3 });
    }),
    button("Complain", (ui) => print(ui, "fixture complaint")),
    button("Covered", saying("Wrong"), { coveredBy: overlay }),
    overlay,
    button("Pad", pad, { bounds: { x: 0, y: 0, width: 200, height: 100 } }),
    button("Far", saying("Far clicked"), { states: ["offscreen"] }),
  ];
}

export function fixture(ui) {
  ui.shortcuts["Control+s"] = save;
  const item = (name: string, onClick = saying(`Menu: ${name}`)) => el("menuitem", name, { onClick });
  const formats = branch("menuitem", "Export", {}, item("PDF"), el("menuitem", "Image", { states: ["disabled"] }));
  const file = branch(
    "menuitem",
    "File",
    {},
    item("New"),
    formats,
    item("Quit", () => ui.exit({ exit_code: 0 })),
  );
  const screens = Object.entries({ Form: form(), Table: orders(), Tree: trees(), Trouble: trouble() });
  const pages = screens.map(([, widgets], index) => el("tabpanel", "", { states: index ? ["hidden"] : [] }, ...widgets));
  const tabs = screens.map(([name], index) =>
    el("tab", name, {
      states: index ? [] : ["selected"],
      onClick() {
        for (const page of pages) set(page, "hidden", page !== pages[index]);
      },
    }),
  );
  return [el("menubar", "", {}, file), el("tablist", "", {}, ...tabs), ...pages];
}
