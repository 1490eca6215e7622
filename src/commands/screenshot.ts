import { resolve } from "node:path";
import * as z from "zod";
import type { AppContext } from "../core/call/app-context.ts";
import { PalpaError } from "../core/errors.ts";
import type { Capture } from "../core/model/driver.ts";
import { flatten, has, isControl, isDialog, type UiNode } from "../core/model/node.ts";
import { parseSelector } from "../core/selector/parse.ts";
import { resolveToRead } from "../core/selector/resolve.ts";
import { pickWindow } from "../core/selector/windows.ts";
import { printable } from "../core/text/quoting.ts";
import { type Mark, toImage } from "../core/view/images.ts";
import { secretMasks, secretMasksOfAll } from "../core/view/masks.ts";
import { lookAt } from "../core/view/snapshot.ts";
import { defineCommand } from "../session/command.ts";
import { app, flag, hinted, local, numbersIn, target, text, whole } from "../system/arguments.ts";
import { writeAtomically } from "../system/files.ts";

const NUMBERS_A_PAGE = 60;

async function controlsIn(ctx: AppContext, { area, subject }: Capture, root: UiNode | undefined): Promise<UiNode[]> {
  const inView = ({ bounds: box }: UiNode): boolean =>
    box !== undefined &&
    box.x < area.x + area.width &&
    box.y < area.y + area.height &&
    box.x + box.width > area.x &&
    box.y + box.height > area.y;
  const tops = (await lookAt(ctx, { root })).nodes;
  const isBehind = (top: UiNode): boolean =>
    (top.role === "window" || isDialog(top)) && top.key !== subject && tops.some(({ key }) => key === subject);
  const nodes = flatten(tops.filter((top) => !isBehind(top)));
  const modal = nodes.findLast((node) => has(node, "modal"));
  return (modal ? flatten([modal]) : nodes).filter((node) => isControl(node) && !has(node, "offscreen") && inView(node));
}

export const screenshot = defineCommand({
  name: "screenshot",
  summary: "Picture a window or an element. Its frame id lets act use pixels.",
  readOnly: true,
  input: z.strictObject({
    app,
    target,
    window: text("A window or tab, by its title or ref; the active one by default."),
    output: text("A monitor of a desktop."),
    region: hinted(z.string().optional(), "x,y,width,height"),
    whole: flag("All of a page, or of an element that scrolls."),
    annotate: hinted(z.boolean().optional(), "Number the controls"),
    offset: whole("With `annotate`: the first control to number, from 0."),
    path: local(z.string().optional(), "The file to save it as. The CLI makes up a name where there is none."),
  }),
  positional: ["target"],
  check({ target, window, output, whole, region, annotate }) {
    if (whole && ((output ?? region) !== undefined || annotate))
      throw new PalpaError("bad_input", "whole does not go with output, region or annotate. Leave one out.");
    if ([target, window, output].filter((each) => each !== undefined).length > 1)
      throw new PalpaError("bad_input", "Give one of target, window and output.");
  },
  run: (call, input) =>
    call.withApp(input, async (ctx) => {
      const { offset = 0 } = input;
      const element = input.target === undefined ? undefined : await resolveToRead(ctx, parseSelector(input.target));
      const node = element ?? (input.window === undefined ? undefined : await pickWindow(ctx, input.window));
      const [x = 0, y = 0, width = 0, height = 0] = input.region === undefined ? [] : numbersIn("region", input.region, "0,0,300,200");
      if (input.region !== undefined && Math.min(width, height) < 1)
        throw new PalpaError("bad_input", "The region is empty. Give x,y,width,height.");
      const region = input.region === undefined ? undefined : { x, y, width, height };
      const captureWhole = input.whole ? ctx.need("captureWhole", "picture what is scrolled away").bind(ctx.app.driver) : undefined;
      const capture = await ctx.ask((driver) => captureWhole?.(node) ?? driver.capture({ node, output: input.output, region }));
      const controls = input.annotate ? await controlsIn(ctx, capture, element) : [];
      const numbered = controls.slice(offset, offset + NUMBERS_A_PAGE).map((control) => ctx.show.element(control));
      const numbers = numbered.flatMap(({ ref, bounds }): Mark[] =>
        bounds ? [{ kind: "number", rect: bounds, label: ref.slice(2) }] : [],
      );
      const masks = await (input.whole ? secretMasksOfAll(ctx) : secretMasks(ctx));
      const { data, ...image } = await toImage(capture, [...masks, ...numbers]);
      const { picture, ...rest } = capture;
      const frame = call.session.frames.add({ ...rest, ...image, app: ctx.app });
      const unnamed =
        call.frontend === "cli" && !call.step
          ? resolve(call.settings.state_dir, "screenshots", `${process.pid}-${frame}.${image.mime.slice(6)}`)
          : undefined;
      const path = input.path === undefined ? unnamed : resolve(call.cwd, input.path);
      if (path) writeAtomically(path, data, { overwrite: true });
      const next_offset = offset + NUMBERS_A_PAGE < controls.length ? offset + NUMBERS_A_PAGE : undefined;
      const legend = input.annotate ? numbered.map(({ line }) => line) : undefined;
      return {
        app: ctx.app.name,
        frame,
        label: capture.label,
        ...image,
        masked: masks.length > 0,
        legend,
        next_offset,
        path,
        data: unnamed ? undefined : data.toString("base64"),
      };
    }),
  render: ({ frame, label, width, height, masked, legend, next_offset, path }) =>
    [
      `frame ${frame}: ${printable(label)}, ${width}×${height}${masked ? ", with secrets masked" : ""}${path ? `, saved as ${printable(path)}` : ""}`,
      ...(legend ? [legend.length > 0 ? "A number n in the picture is the ref @en:" : "No control is in the picture.", ...legend] : []),
      ...(next_offset === undefined ? [] : [`… more controls: offset=${next_offset}`]),
    ].join("\n"),
});
