import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, site, reply } = await browsing({
  "/next": "<h1>Next page</h1>",
  "/bounce": `<meta http-equiv="refresh" content="0; url=/next">`,
  "/empty": (_, response) => void response.writeHead(204).end(),
  "/data": (_, response) => void response.writeHead(200, { "content-type": "text/plain" }).end("plain\n  text"),
  "/strict": (_, response) =>
    void response
      .writeHead(200, { "content-security-policy": "default-src 'none'; require-trusted-types-for 'script'" })
      .end("<!doctype html><input aria-label=Word>"),
});

test("what a person cannot see is not shown, and what appears under the pointer can be reached", async () => {
  const app =
    await show(`<style>.menu a { display: none } .menu:hover a { display: inline } .row button { opacity: 0 } .row:hover button { opacity: 1 }</style>
    <p style="opacity:0;pointer-events:none">Faded</p><div style="height:0;overflow:hidden"><p>Folded</p></div><details><summary>More</summary>Tucked</details>
    <div class="menu"><span>Account</span> <a href="#" onclick="say('Out')">Log out</a></div><div class="row"><button onclick="say('Binned')">Bin</button></div>`);
  expect((await app.snapshot()).text + (await app.read()).text).not.toMatch(/Faded|Folded|Tucked|Log out/);
  await expect(app.expect("Faded", BRIEFLY)).rejects.toMatchObject({ code: "expectation_failed" });
  expect(await reply("expand", "More")).toContain('+ text "Tucked"');
  expect(await reply("hover", "Account")).toContain('link "Log out"');
  expect(await reply("click", "Log out")).toContain('"Out"');
  expect(await reply("click", "Bin")).toContain("Binned");
});

test("frames that may run no scripts, that are written in place, or that load only later", async () => {
  const app = await show(`<iframe sandbox srcdoc="<div style='height:900px'></div><label><input type=checkbox>Boxed</label>"></iframe>
    <iframe id="blank"></iframe><div style="height:30000px"></div><iframe loading="lazy" src="/next"></iframe>
    <script>blank.contentDocument.body.innerHTML = "<button onclick='parent.document.title = 1; this.textContent = 2'>Written</button>"</script>`);
  expect((await app.check("Boxed")).settled).toBe(true);
  expect(await reply("click", "Written")).toContain('button "2"');
});

test("a strict policy, a plain text, a redirect and a reply with no content", async () => {
  const app = await show(`<a href="/bounce">Bounce</a><a href="/empty">Nothing</a>`);
  expect(await reply("click", "Nothing")).toMatch(/nothing changed on screen$/);
  await app.click("Bounce", { expect: "Next page" });
  await app.browser("goto", `${site.url}/strict`);
  expect((await app.fill("Word", "in")).value).toBe("in");
  await app.browser("goto", `${site.url}/data`);
  expect((await app.read()).text).toBe("plain\n  text");
});

test("a page that asks before it is left", async () => {
  const app = await show(`<button onclick="onbeforeunload = (event) => event.preventDefault()">Edit</button><a href="/next">Leave</a>`);
  await app.click("Edit");
  expect(await reply("click", "Leave")).toContain('dialog "Leave this page?');
  await app.dismiss();
  await app.expect("Edit");
  expect((await app.browser("goto", "/next")).changes.appeared.join()).toContain("Leave this page?");
  await app.accept();
  await app.expect("Next page");
});

test("the boxes of a code, a number that takes no letters, several choices, and a field that is drawn anew at each key", async () => {
  const app =
    await show(`<div oninput="event.target.nextElementSibling?.focus(); say([...this.children].map((box) => box.value).join(''))">${'<input maxlength="1">'.repeat(4)}</div>
    <input type="number" aria-label="Amount"><select multiple aria-label="Extras"><option>Milk<option>Lemon</select>
    <div oninput="this.innerHTML = '<input aria-label=Redrawn>'"><input aria-label="Redrawn"></div>`);
  await app.type("textbox [nth=1]", "4711");
  await app.expect({ text: "4711" });
  await expect(app.fill("Amount", "many")).rejects.toMatchObject({ code: "not_applied" });
  await app.select("Extras", "Milk");
  await app.select("Extras", "Lemon");
  await app.expect("Extras", { value: "Milk, Lemon" });
  await expect(app.fill("Redrawn", "lost")).rejects.toMatchObject({ code: "not_applied" });
});

test("text that the app takes back a moment later is no success", async () => {
  const app = await show(`<input aria-label="Fickle" oninput="setTimeout(() => { this.value = '' }, 250)">`);
  await expect(app.fill("Fickle", "gone")).rejects.toMatchObject({ code: "not_applied" });
});

test("a ref never follows into another page, another row or another dialog", async () => {
  const page = `<ul><li>Ada <button onclick="say('Ada')">Delete</button><li>Bo <button onclick="say('Bo')">Delete</button></ul>
    <button onclick="document.querySelector('li').remove()">Drop</button><button onclick="ask('Ada')">A</button><button onclick="ask('Bo')">B</button>
    <dialog><p></p><button onclick="say('Deleted'); this.parentNode.close()">Yes</button></dialog>
    <script>const ask = (who) => { document.querySelector("dialog p").textContent = "Delete " + who + "?"; document.querySelector("dialog").show() }</script>`;
  const app = await show(page);
  const [ada] = await app.find("Delete");
  await app.click("Drop");
  await expect(app.click(ada.ref)).rejects.toMatchObject({ code: "stale" });
  await app.click('button "A"');
  const [[yes], [drop]] = [await app.find("Yes"), await app.find("Drop")];
  await app.click('button "B"');
  await expect(app.click(yes.ref)).rejects.toMatchObject({ code: "stale", message: expect.stringMatching(/Ada.*Bo/) });
  await app.expect({ text: "Ready" });
  await show(page);
  await expect(app.click(drop.ref)).rejects.toMatchObject({ code: "stale" });
});

test("a page that takes a field's text when a key comes up gets what was filled in", async () => {
  const app = await show(`<pre contenteditable aria-label="Query" onkeyup="say('Took ' + this.textContent)">x</pre>`);
  await app.fill("Query", "select 1");
  await app.expect({ text: "Took select 1" });
});

test("menus, tabs, labels and tooltips as Bootstrap pages have them", async () => {
  const app =
    await show(`<ul><li><a href="#" data-toggle="dropdown" aria-expanded="false" onclick="this.ariaExpanded = true; menu.hidden = false"><span>Actions</span></a>
      <ul id="menu" hidden><li><a href="#" onclick="say('Set')">Settings</a></ul></ul><p>Actions</p>
    <ul><li><a href="#more" data-toggle="tab" aria-expanded="false" onclick="this.ariaExpanded = true">Versioning</a></ul>
    <p><label>Folder type</label> <a href="#help">Help</a><select><option>Both<option>Send</select>
    <p><a href="#help">Markup</a>: <select><option>Wiki<option>Plain</select>
    <button data-original-title="New branch" style="width: 30px; height: 30px"></button>
    <input aria-label="Branch" onkeydown="setTimeout(() => say('Named ' + this.value))">`);
  await app.select({ value: "Actions > Settings" });
  await app.expect({ text: "Set" });
  await app.select("Versioning");
  await app.select("Folder type", "Send");
  await app.select("Markup", "Plain");
  await app.click('button "New branch"');
  await app.fill("Branch", "feature");
  await app.expect({ text: "Named feature" });
});

test("a select that finds no item leaves an editable combo box as it was", async () => {
  const app = await show(`<input role="combobox" aria-label="Language" aria-expanded="false" aria-controls="list" value="DE"
      onclick="this.ariaExpanded = true; list.hidden = false"><ul id="list" role="listbox" hidden><li role="option">FR</ul>`);
  await expect(app.select("Language", "XX", BRIEFLY)).rejects.toMatchObject({ code: "not_found" });
  await app.expect("Language", { value: "DE" });
});
