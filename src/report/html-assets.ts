export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1b1f27; --faint: #565e6c; --line: #d9dde4; --passed: #116b33; --failed: #b3172b; --skipped: #565e6c; --flaky: #855200; --link: #174fc4; --wash: #fdf1f2 }
@media (prefers-color-scheme: dark) { :root { --page: #12151b; --card: #1b2029; --ink: #e7eaf0; --faint: #a3abba; --line: #343b48; --passed: #5fd38a; --failed: #ff8d98; --skipped: #a3abba; --flaky: #f1bd5b; --link: #8fb4ff; --wash: #2b1c21 } }
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 68rem; padding: 1rem; background: var(--page); color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { font-size: 1.5rem; margin: 0 } h2 { font-size: 1.1rem; margin: 0; display: inline } h3 { font-size: 1rem; margin: .8rem 0 .3rem }
p, ul { margin: .4rem 0 } a { color: var(--link) } [hidden] { display: none !important }
pre { margin: .3rem 0; padding: .5rem .7rem; white-space: pre-wrap; font: 13px/1.4 ui-monospace, monospace; background: var(--page); border-radius: 6px }
header, .scenario, footer { margin-bottom: 1rem; padding: .9rem 1rem; background: var(--card); border: 1px solid var(--line); border-radius: 10px }
.top { display: flex; flex-wrap: wrap; gap: 1rem; justify-content: space-between; align-items: center }
.faint { color: var(--faint); font-size: .87rem } .rate { font-size: 2.2rem; font-weight: 700; line-height: 1; white-space: nowrap }
.passed { color: var(--passed) } .failed { color: var(--failed) } .skipped { color: var(--skipped) } .flaky { color: var(--flaky) }
.badge { padding: 0 .5rem; border: 1px solid; border-radius: 1rem; font-size: .78rem; font-weight: 600; white-space: nowrap }
.trend { display: flex; gap: 3px; height: 2.2rem } .trend span { width: 9px; display: flex; flex-direction: column } .trend i { background: currentColor }
.filters { display: flex; flex-wrap: wrap; gap: .5rem; margin-bottom: 1rem } .filters input { flex: 1 1 10rem; min-width: 0 }
button, input, select { font: inherit; color: inherit; padding: .3rem .7rem; background: var(--card); border: 1px solid var(--faint); border-radius: 6px }
button, summary { cursor: pointer } :focus-visible { outline: 2px solid var(--link); outline-offset: 2px }
.film { display: flex; gap: .5rem; margin: .7rem 0; padding: 3px; overflow-x: auto } .film a { flex: none; text-align: center; font-size: .8rem } .film img { display: block; height: 84px; border: 2px solid; border-radius: 4px }
.step { border-top: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 2.2rem }
.step > summary { display: flex; gap: .6rem; padding: .35rem 3px; outline-offset: -2px } .step > summary > * { flex: none } .step > summary .title { flex: 1 } .step > summary .number { width: 3ch; text-align: right; white-space: nowrap }
.rest > summary { padding: .5rem 3px; border-top: 1px solid var(--line) }
.body { padding: 0 0 .8rem } .body img, .body svg { max-width: 100%; border: 1px solid var(--line); border-radius: 6px }
.failure { margin: .3rem 0 .7rem; padding: .6rem .9rem; background: var(--wash); border-left: 4px solid var(--failed); border-radius: 6px }
.pair, .pictures { display: grid; gap: .7rem; grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr)) } figure { margin: .4rem 0; max-width: 36rem }
dl { display: grid; grid-template-columns: auto 1fr; gap: .1rem 1rem; margin: .4rem 0 } dt { color: var(--faint); white-space: nowrap } dd { margin: 0 }
`;

export const SCRIPT = `
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const [status, tag, words] = ["status", "tag", "words"].map((id) => document.getElementById(id));
function filter() {
  const wanted = words.value.toLowerCase();
  for (const scenario of all(".scenario")) {
    const named = scenario.querySelector("h2").textContent.toLowerCase().includes(wanted);
    const steps = all(".step", scenario);
    for (const step of steps) step.hidden = !named && !step.firstElementChild.textContent.toLowerCase().includes(wanted);
    const fits = (!status.value || scenario.dataset.status === status.value) && (!tag.value || JSON.parse(scenario.dataset.tags).includes(tag.value));
    scenario.hidden = !fits || (!named && steps.every((step) => step.hidden));
    if (wanted && !scenario.hidden) for (const fold of [scenario, ...all(".rest", scenario)]) fold.open = true;
  }
}
for (const control of [status, tag, words]) control.addEventListener("input", filter);
for (const link of all(".film a")) {
  const step = document.getElementById(link.hash.slice(1));
  link.querySelector("img").src = step.querySelector("img").src;
  link.addEventListener("click", () => { step.open = true; });
}
for (const button of all("button[data-prompt]")) button.addEventListener("click", async () => {
  const area = Object.assign(document.createElement("textarea"), { value: button.dataset.prompt });
  const copied = await (navigator.clipboard?.writeText(area.value) ?? Promise.reject()).then(() => true, () => {
    button.after(area);
    area.select();
    return document.execCommand("copy") && !area.remove();
  });
  button.textContent = copied ? "Copied" : "Copy the text below";
});
`;
