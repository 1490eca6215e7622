import * as z from "zod";
import { type BlindSpot, mayBeInRows } from "../../core/model/blind-spots.ts";
import type { Filter } from "../../core/model/driver.ts";
import { STATES, type UiNode } from "../../core/model/node.ts";

/** The same number as in the probe's `requests.cpp`. */
export const PROTOCOL = 2;

export const point = z.object({ x: z.number(), y: z.number() });
export const rect = point.extend({ width: z.number(), height: z.number() });

const fields = {
  key: z.string(),
  role: z.string(),
  name: z.string(),
  text: z.string().optional(),
  restyled: z.string().optional(),
  value: z.string().optional(),
  states: z.array(z.enum(STATES)),
  bounds: rect.optional(),
  class: z.string().optional(),
  id: z.string().optional(),
  props: z.record(z.string(), z.string()).optional(),
  native: z.array(z.enum(["select", "toggle", "expand", "touch"])).optional(),
  cells: z.array(z.string()).optional(),
  index: z.number().optional(),
  total: z.number().optional(),
  headers: z.array(z.string()).optional(),
  cut: z.boolean().optional(),
  popup: z.string().optional(),
  rawValue: z.string().optional(),
  digest: z.string().optional(),
  scroll: z.string().optional(),
  look: z.string().optional(),
  ticking: z.boolean().optional(),
  holdMs: z.number().optional(),
  withheld: z.boolean().optional(),
  isNamedByHint: z.boolean().optional(),
  hasNoCurrent: z.boolean().optional(),
  lazy: z.boolean().optional(),
};

const branch: z.ZodType<UiNode> = z.object({ ...fields, children: z.array(z.lazy(() => branch)).optional() });

const listed = z.array(z.object({ ...fields, up: z.string().optional() }));

/** Nodes that each name their parent by `up`. An ancestor comes once, however many share it, and after its own. */
export const listing = z.object({ nodes: listed, above: listed }).transform(({ nodes, above }): UiNode[] => {
  const ancestors = new Map<string | undefined, UiNode>();
  const linked = ({ up, ...node }: z.output<typeof listed>[number]): UiNode => Object.assign(node, { parent: ancestors.get(up) });
  for (const each of above) ancestors.set(each.key, linked(each));
  return nodes.map(linked);
});

/** The views of other toolkits, and the lists that have not created all their rows. */
const blindSpots = listing.transform((nodes): BlindSpot[] =>
  nodes.map((node) => ({ kind: node.total === undefined ? "foreign" : "unrendered", node })),
);
export function findArguments({ scope, roles, words, id, class: type, hidden, props, limit }: Filter): object {
  return { scope: scope?.map(({ key }) => key), roles, words, objectId: id, class: type, hidden, props, limit, inRows: mayBeInRows(roles) };
}
export const found = z.object({ nodes: listing, blindSpots });
export const tree = z.object({
  title: z.string(),
  nodes: z.array(branch),
  cut: z.boolean(),
  selection: z.string().optional(),
  caret: z.number().optional(),
  blindSpots,
});

const rawInput = z.union([
  z.object({
    kind: z.literal("pointer"),
    gesture: z.enum(["click", "double_click", "right_click", "middle_click"]),
    point,
  }),
  z.object({ kind: z.literal("key"), chord: z.string() }),
  z.object({ kind: z.literal("check"), point }),
]);
export const personInput = z.array(
  z
    .object({ input: rawInput, seen: z.object({ result: tree.optional() }) })
    .transform(({ input, seen }) => ({ ...input, nodes: seen.result?.nodes ?? [] })),
);

export const hello = z.looseObject({ protocol: z.number() });
export const greeting = z.object({
  pid: z.number(),
  qt: z.string(),
  platform: z.string(),
  route: z.string(),
  program: z.string(),
  /** The modules that the app has and the probe has no part for, each with the reason. */
  lacking: z.array(z.string()),
});
export type Greeting = z.output<typeof greeting>;
