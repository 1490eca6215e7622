import * as z from "zod";
import type { Point, Rect } from "../../../core/model/node.ts";

export const TRAITS = [
  "hidden",
  "disabled",
  "checked",
  "mixed",
  "selected",
  "selectable",
  "expandable",
  "expanded",
  /** The toolkit opens and shuts it, as a click on its middle would do something else. */
  "self-expanding",
  "focusable",
  "focused",
  "editable",
  "multiline",
  "required",
  "invalid",
  "modal",
  "active",
  "default",
  "vertical",
  /** Takes the clicks that fall on it, whatever its role. */
  "opaque",
  /** Lets clicks through, whatever its role. */
  "transparent",
  /** A control of its own that stands in a text or a table, and is no part of it. */
  "embedded",
  /** Its items have no bounds, so they are chosen through the toolkit. */
  "unplaced",
  /** Of a window of Swing or AWT, in which an earlier sibling lies over a later one. */
  "swing",
  /** Of a window of GTK 4, whose bounds count from its own corner and not from the screen's. */
  "gtk4",
  /** A spreadsheet's table or one of its cells, whose `name` is its address and whose `value` is what it shows. */
  "sheet",
  /** A text box that paints its own text, and gives no way to read it. */
  "paints-text",
  /** It is in the page of a web view. */
  "in-page",
  /** A text that names a control. */
  "label",
] as const;

export type Trait = (typeof TRAITS)[number];

/** One element as an accessibility interface gives it, before it is shaped into a node. */
export interface Accessible {
  /** An item's is its collection's, `|` and its index. A cell's adds `|` and its column. */
  key: string;
  /** The toolkit's own word, such as `push button`. */
  role: string;
  name: string;
  /** What it draws, where the program has given it another name. */
  text?: string;
  /** Of an item: the pieces of its name. */
  texts?: string[];
  traits: Trait[];
  /** The text of the label that the app tied to it. */
  label?: string;
  tooltip?: string;
  placeholder?: string;
  value?: string;
  /** `value` is only the first `VALUE_LENGTH` characters. */
  more?: boolean;
  /** Of a field that has the focus and is no password's: the start of its selected text, and how many characters stand before its caret. */
  selection?: string;
  caret?: number;
  /** Left out where the toolkit has none, as for what GTK 3 has scrolled away. */
  bounds?: Rect;
  class?: string;
  id?: string;
  /** It is a collection, whose items are read a page at a time. `first` is the first on screen. */
  items?: { total: number; first: number; headers?: string[] };
  index?: number;
  /** As in `UiNode`. */
  indent?: number;
  /** Of a window, where the source knows: the desktop's id of its top level, and the pixels that `bounds` stands for. */
  native?: { id: string; rect: Rect };
  children?: Accessible[];
  cut?: boolean;
  /** Why some of what it shows is missing from `children`. */
  unseen?:
    | "unanswered"
    | "capped"
    | "foreign"
    | "unexposed"
    | "unexposed-cells"
    | "unnamed"
    | "beyond-screen"
    | "no-page"
    | "silent-page"
    | "inert"
    | "cell-editor"
    | "menu"
    | "choice"
    | "title";
  /** Of a sheet's cell. */
  formula?: string;
}

export const VALUE_LENGTH = 500;
/** How many children of one element a walk takes. */
export const CHILD_LIMIT = 1000;

const rect = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

export const accessibleSchema: z.ZodType<Accessible> = z.object({
  key: z.string(),
  role: z.string(),
  name: z.string(),
  text: z.string().optional(),
  traits: z.array(z.enum(TRAITS)),
  label: z.string().optional(),
  tooltip: z.string().optional(),
  value: z.string().optional(),
  more: z.boolean().optional(),
  selection: z.string().optional(),
  caret: z.number().optional(),
  bounds: rect.optional(),
  class: z.string().optional(),
  id: z.string().optional(),
  items: z.object({ total: z.number(), first: z.number(), headers: z.array(z.string()).optional() }).optional(),
  index: z.number().optional(),
  indent: z.number().optional(),
  native: z.object({ id: z.string(), rect }).optional(),
  get children(): z.ZodOptional<z.ZodArray<z.ZodType<Accessible>>> {
    return z.array(accessibleSchema).optional();
  },
  cut: z.boolean().optional(),
});

export interface WalkRequest {
  /** Go into hidden elements too. Otherwise they come without their children. */
  hidden: boolean;
  /**
   * The keys from a window down to one element. Only that element's content and the siblings along the way are needed.
   * With none in the list, only the windows are.
   */
  along?: string[];
}

/** What a toolkit may do by its own means. `scroll_by` takes pixels and `scroll_to` a fraction, both on a scroll bar. */
export type NativeAction = "focus" | "reveal" | "set_text" | "set_value" | "expand" | "collapse" | "choose" | "scroll_by" | "scroll_to";

/** One way into a program: AT-SPI, the Java Access Bridge or the Java agent. */
export interface Source {
  /** It runs in the program, where reading an item costs next to nothing. */
  readonly inside: boolean;
  /** When the program last answered, which a long piece of work keeps doing. */
  readonly heardAt: number;
  /** The windows. */
  walk(walk: WalkRequest): Promise<Accessible[]>;
  /** Items of a collection that a walk has given, fewer where it ends. */
  items(key: string, offset: number, limit: number): Promise<Accessible[]>;
  /** The indexes of the items whose text holds all these words. From outside, only the first `SCAN_LIMIT` are looked at. */
  search(key: string, words: string[], limit: number): Promise<number[]>;
  /** The whole of a value that was cut. */
  text(key: string): Promise<string>;
  /** False where the toolkit has no such means, and nothing was done. */
  act(key: string, action: NativeAction, value?: string): Promise<boolean>;
  /** The key of what takes a click at that point in the element's place, where the source can tell and something does. */
  coverAt?(key: string, point: Point): Promise<string | undefined>;
  /** Makes the walks that are under way stop. */
  abandonWalks?(): void;
  /** Where a scroll bar stands, from 0 to 1. */
  scrolledShare?(key: string): Promise<number>;
  /** Resolves once the program's UI thread has got through what is queued. */
  ping(): Promise<void>;
  close(): Promise<void>;
}

/** Their names, or the text by which a ref tells them apart, come from their content. So that is always read. */
const READ_WHOLE = new Set(["dialog", "alert", "window", "list item", "table row"]);

/** The walk for an element's children, or nothing where they are not needed. */
export function walkInside(element: Accessible, walk: WalkRequest): WalkRequest | undefined {
  const { hidden, along } = walk;
  const shown = hidden || !element.traits.includes("hidden");
  if (!along) return shown ? walk : undefined;
  const onTheWay = along.includes(element.key);
  if (element.key === along.at(-1)) return { hidden };
  if (shown && READ_WHOLE.has(element.role) && (onTheWay || along.length === 0)) return { hidden };
  return onTheWay ? walk : undefined;
}
