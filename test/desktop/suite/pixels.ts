import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Palpa } from "../../../src/frontends/library/palpa.ts";
import { START_MS } from "../rigs/rig.ts";
import { ASCII, MANY_SCRIPTS } from "./keys.ts";
import { openDesktop, PATIENT, place, type Stage, windowNow } from "./scene.ts";
import { CYAN, eventually, launchChromium, MAGENTA, sight, spotOf } from "./witnesses.ts";

/** The middles of the page's two marks, in its own pixels. */
const [FIRST, SECOND] = [
  { x: 41, y: 31 },
  { x: 251, y: 121 },
];

export function describePixels(stage: Stage) {
  describe("pixels, as Chromium confirms them", () => {
    let page: Awaited<ReturnType<typeof launchChromium>>;
    openDesktop(stage, "all");
    beforeAll(async () => {
      page = await launchChromium(stage.app, stage.rig);
    }, 2 * START_MS);
    afterAll(() => page.close());

    /** Within one logical pixel, plus half a pixel of the picture, to which the test rounds. */
    async function expectEvent(type: string, spot: { x: number; y: number }) {
      const distance = () => Math.max(Math.abs((page.last(type)?.x ?? -99) - spot.x), Math.abs((page.last(type)?.y ?? -99) - spot.y));
      await eventually(distance).toBeLessThanOrEqual(1.5);
    }

    async function expectClicksToLand(of: Parameters<typeof sight>[1], app = stage.app) {
      for (const [colour, spot] of [[MAGENTA, FIRST] as const, [CYAN, SECOND] as const]) {
        page.events.length = 0;
        const { shot, at } = await sight(app, of, colour);
        expect(Math.max(shot.width, shot.height)).toBeLessThanOrEqual(1568);
        await app.click(at);
        await expectEvent("pointerup", spot);
      }
    }

    const outputOfPage = async () => (await windowNow(stage, page.ref)).props?.output;

    test("a click lands by a window's, a region's and an output's frame", async () => {
      await expectClicksToLand({ window: page.ref });
      await expectClicksToLand({ window: page.ref, region: "17,13,330,230" });
      await expectClicksToLand({ output: await outputOfPage() });
    });

    test("hover, double click, right click, drag and scroll land too", async () => {
      const { app } = stage;
      const { shot, at } = await sight(app, { window: page.ref });
      const end = await spotOf(shot, CYAN);
      page.events.length = 0;
      await app.hover(at);
      await expectEvent("pointermove", FIRST);
      await app.doubleClick({ ...at, ...end });
      await expectEvent("dblclick", SECOND);
      await app.rightClick(at);
      await expectEvent("contextmenu", FIRST);
      page.events.length = 0;
      await app.drag({ ...at, to: `${end?.x},${end?.y}`, modifiers: ["Shift"] });
      await expectEvent("pointerdown", FIRST);
      await expectEvent("pointerup", SECOND);
      expect(page.events).toContainEqual(expect.objectContaining({ type: "pointermove", buttons: 1, shiftKey: true }));
      await app.scroll({ ...at, value: "down 2" });
      await expectEvent("wheel", FIRST);
      expect(page.last("wheel")).toMatchObject({ shiftKey: false, buttons: 0, deltaY: expect.toSatisfy((delta) => delta > 0) });
      await app.scroll({ ...at, value: "left 1" });
      await eventually(() => page.last("wheel")).toMatchObject({ deltaX: expect.toSatisfy((delta) => delta < 0) });
    });

    test("any text arrives in a page", async () => {
      const { app } = stage;
      const { at } = await sight(app, { window: page.ref });
      await app.click({ ...at, y: at.y + 150 });
      await app.type(page.ref, `${ASCII}\n${MANY_SCRIPTS}`);
      await eventually(() => page.last("input")?.value).toBe(`${ASCII}\n${MANY_SCRIPTS}`);
      await app.press("Control+A Control+X");
      await eventually(async () => (await app.clipboard({ action: "read" })).text).toBe(`${ASCII}\n${MANY_SCRIPTS}`);
    });

    if (stage.name === "X11") return;

    test.for([0, 90, 180, 270])("a click lands on the output that is scaled 1.5 and turned by %i", async (degrees) => {
      await stage.app.window({ action: "send_to", window: page.ref, value: "2" });
      await stage.rig.rotate?.(degrees);
      await stage.app.expect({ target: `class=output [scale="1.5"] [rotation="${degrees}"] >> window` });
      await expectClicksToLand({ window: page.ref });
      await expectClicksToLand({ output: await outputOfPage() });
    });

    test("with capture: grim, a click lands as well", async () => {
      await using palpa = new Palpa({ env: stage.rig.env, settings: { ...PATIENT, capture: "grim" } });
      await expectClicksToLand({ window: "Page witness" }, await palpa.open({ driver: "desktop" }));
    });

    test("a click lands in a window that lies on both outputs", async () => {
      await stage.rig.rotate?.(0);
      await stage.app.window({ action: "send_to", window: page.ref, value: "1" });
      const [left] = await stage.app.find('class=output [workspace="1"]');
      await place(stage, page.ref, (left?.bounds?.width ?? 0) - 150, 130, "500x260");
      await expectClicksToLand({ window: page.ref });
    });
  });
}
