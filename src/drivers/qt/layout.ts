import { LIMITS } from "../../core/limits.ts";
import type { Driver } from "../../core/model/driver.ts";
import type { UiNode } from "../../core/model/node.ts";

const PROPERTIES = ["text", "sizeHint", "wordWrap", "truncated", "implicitWidth", "contentWidth", "clip"];
/** A button's preferred width has this much padding, which may go before any letter does. A style also widens short ones to 80. */
const PADDING = 14;
const WIDEST_DEFAULT = 80;
const NARROWEST_LETTER = 6;

function isClipped({ role, name, bounds, props = {} }: UiNode): boolean {
  if (!bounds || !props.text || !name) return false;
  // A button's name may be a description for screen readers, and longer than what it draws.
  const isLong = Math.min(name.length, props.text.length) * NARROWEST_LETTER > bounds.width;
  if (props.implicitWidth !== undefined) {
    // Qt Quick draws text past its item unless that clips. A button elides its text.
    if (role !== "text") return Number(props.implicitWidth) - 2 * PADDING > bounds.width && isLong;
    return props.clip === "true" && props.truncated !== "true" && Number(props.contentWidth) > bounds.width + 3;
  }
  const [width = 0] = props.sizeHint?.match(/\d+/g)?.map(Number) ?? [];
  const needed = props.sizeHint?.startsWith("{") ? Number(JSON.parse(props.sizeHint).width) : width;
  if (role === "text") return props.wordWrap === "false" && needed > bounds.width + 3;
  return needed <= WIDEST_DEFAULT ? isLong : needed - PADDING > bounds.width;
}

/** The labels and buttons that are narrower than their text. A class of the app's own may elide by design, so only Qt's are judged. */
export async function clippedText(driver: Driver): Promise<UiNode[]> {
  const filter = { roles: ["text", "button", "checkbox", "radio"], words: [], hidden: false, props: PROPERTIES, limit: LIMITS.candidates };
  const { nodes } = await driver.candidates(filter);
  const isStock = (node: UiNode): boolean =>
    node.props?.implicitWidth !== undefined || /^Q(Label|PushButton|CheckBox|RadioButton)$/.test(node.class ?? "");
  return nodes.filter((node) => isStock(node) && isClipped(node)).map((node) => ({ ...node, props: undefined }));
}
