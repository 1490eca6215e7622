import { has, type UiNode } from "../model/node.ts";
import { fromApp, MASK } from "../text/secrets.ts";

/** The properties that describe a field, and cannot hold what is in it. */
const DESCRIPTIVE =
  /^(style\..*|type|id|name|class(Name)?|objectName|tagName|placeholder(Text)?|autocomplete|echoMode|(min|max)Length|x|y|(client|scroll)?(width|height))$/i;

/** A node's properties as they may be shown. A toolkit may keep a password's text under any name, so the others are masked. */
export function shownProps<Value>(node: UiNode, props: Record<string, Value>): Record<string, Value | string> {
  const isHidden = (name: string, value: Value): boolean =>
    has(node, "password") && !node.textGrid && !DESCRIPTIVE.test(name) && !/^(true|false|null|)$/.test(String(value));
  return fromApp(Object.fromEntries(Object.entries(props).map(([name, value]) => [name, isHidden(name, value) ? MASK : value])));
}
