import { expect, test } from "vitest";
import { browsing } from "./browsing.ts";

const { show } = await browsing();

test("a page gets real touch events, a hold and a middle click", async () => {
  const app = await show(`<div id="pad" style="height:300px;touch-action:none">Pad</div><p id="out"></p><script>
    let first, last, since;
    const gap = (touches) => Math.abs(touches[0].clientX - touches[1].clientX);
    pad.addEventListener("touchstart", (event) => { first = last = [...event.touches] });
    pad.addEventListener("touchmove", (event) => { last = [...event.touches] });
    pad.addEventListener("touchend", (event) => { event.preventDefault(); out.textContent = !event.isTrusted ? "fake" :
      first.length > 1 ? "zoom " + (gap(last) / gap(first)).toFixed(1) : last[0].clientX < first[0].clientX - 500 ? "left" : "tap" });
    pad.onmousedown = (event) => { since = event.timeStamp };
    pad.onmouseup = (event) => { out.textContent = event.button === 1 ? "middle" : event.timeStamp - since >= 290 ? "held" : "short" };
  </script>`);
  const said = async (action) => action.then(() => app.read("id=out")).then(({ text }) => text);
  expect(await said(app.click("id=pad", { touch: true }))).toBe("tap");
  expect(await said(app.swipe("id=pad", "left"))).toBe("left");
  expect(await said(app.pinch("id=pad", "2"))).toBe("zoom 2.0");
  expect(await said(app.click("id=pad", { hold_ms: 300 }))).toBe("held");
  expect(await said(app.middleClick("id=pad"))).toBe("middle");
  for (const wrong of [() => app.swipe("id=pad", "sideways"), () => app.pinch("id=pad", "0"), () => app.hover("id=pad", { hold_ms: 5 })])
    await expect(wrong()).rejects.toMatchObject({ code: "bad_input" });
});
