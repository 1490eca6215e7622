// Puts a value into a selector, a shell line, a script or a pattern so that it stays text there.
import { PalpaError } from "../core/errors.ts";
import { ROLES } from "../core/model/node.ts";
import { selectorText } from "../core/selector/parse.ts";
import { escapedForPattern } from "../core/text/pattern.ts";

/** A template in pieces: text as it was written, and the values of its variables. `kept` is one that was read from an app. */
export type Piece = string | { name: string; value: string; kept: boolean };

const isKept = (piece: Piece): boolean => typeof piece !== "string" && piece.kept;
export const plainly = (pieces: Piece[]): string => pieces.map((piece) => (typeof piece === "string" ? piece : piece.value)).join("");

const INERT = /^[\w@%+=:,./-]+$/;
const regexText = (text: string): string => escapedForPattern(text).replaceAll("/", "\\/").replaceAll("\n", "\\n");

function cannotQuote(name: string, where: string, next: string): PalpaError {
  return new PalpaError("bad_input", `\${${name}} was read from an app, and its value cannot be quoted safely ${where}. ${next}`);
}

/** The quote that is open at the end of a text. */
function openQuote(text: string, quotes: string, rawQuote = ""): string {
  let open = "";
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === "\\" && !(rawQuote && open === rawQuote)) at++;
    else if (character === open) open = "";
    else if (!open && quotes.includes(character)) open = character;
  }
  return open;
}

/** Goes through the pieces, and lets `quote` write each kept value given what stands before it. */
function withKept(pieces: Piece[], quote: (value: string, before: string, name: string) => string): string {
  const syntax = pieces.map((piece) => (isKept(piece) ? "x" : plainly([piece])));
  return pieces
    .map((piece, index) =>
      typeof piece !== "string" && piece.kept ? quote(piece.value, syntax.slice(0, index).join(""), piece.name) : syntax[index],
    )
    .join("");
}

/** Each kept value is marked by one character, so that the selector's own syntax can be read before the values go in. */
const FIRST_MARK = 0xe000;
const MARK = /[\ue000-\ue0ff]/g;

export function inSelector(pieces: Piece[]): string {
  const kept: { name: string; value: string }[] = [];
  const marked = pieces.reduce<string>((text, piece) => {
    if (typeof piece === "string") return text + piece;
    if (openQuote(text, '"')) return text + selectorText(piece.value).slice(1, -1);
    return text + (piece.kept ? String.fromCharCode(FIRST_MARK + kept.push(piece) - 1) : piece.value);
  }, "");
  if (kept.length === 0) return marked;
  const filled = (text: string, write: (value: string, name: string) => string = (value) => value): string =>
    text.replace(MARK, (mark) => {
      const piece = kept[mark.charCodeAt(0) - FIRST_MARK];
      return piece ? write(piece.value, piece.name) : mark;
    });
  const hasMark = (text: string): boolean => filled(text, () => "") !== text;
  const inPart = (part: string): string => {
    const [, role = "", loose = "", name = "", conditions = ""] =
      /^(?:([a-z]+)\s+(?=~?[\ue000-\ue0ff]))?(~?)([^"[=/]*)((?:\s\[[^\ue000-\ue0ff]*)?)$/.exec(part) ?? [];
    if (hasMark(name) && (!role || ROLES.has(role))) return `${role} name${loose || "="}${selectorText(filled(name))}${conditions}`.trim();
    if (hasMark(name)) return `name=${selectorText(filled(`${role} ${loose}${name}`))}${conditions}`;
    const quoted = part.startsWith("css=")
      ? part
      : part
          .replace(/(^|[\s=~])(\/(?:[^/\\]|\\.)+\/)/g, (_, before: string, pattern: string) => before + filled(pattern, regexText))
          .replace(/(\[\s*!?[\w.:-]+\s*(?:~=?|=)\s*|\bname[=~])([^\]["]+)/g, (whole, key: string, text: string) =>
            hasMark(text) && !key.includes("nth") ? key + selectorText(filled(text.trim())) : whole,
          )
          .replace(/\b(id=|class=)([^\s["]+)/g, (whole, key: string, text: string) =>
            hasMark(text) && !kept.some(({ value }) => value.includes("*")) ? key + selectorText(filled(text)) : whole,
          );
    return filled(quoted, (value, name) => {
      if (/^[\w-]+$/.test(value)) return value;
      throw cannotQuote(name, "at that place of a selector", "Put it inside double quotes.");
    });
  };
  return (marked.match(/(?:"(?:[^"\\]|\\.)*"|(?!>>)[^"]|")+/gs) ?? []).map((part) => inPart(part.trim())).join(" >> ");
}

/** For sh, bash, zsh and fish, and for a command line that palpa splits itself. */
export function inShell(pieces: Piece[]): string {
  return withKept(pieces, (value, before, name) => {
    if (INERT.test(value)) return value;
    const isReadAgain = /\$\(|`|<<|\$'|(^|[\s;|&])(eval|ssh|\S*sh\s+-\w*c)\s/.test(before);
    if (isReadAgain || process.platform === "win32" || /[^\P{Cc}\n]/u.test(value))
      throw cannotQuote(name, "in that command", "Keep only a plain part of it with matches, or pass it in env.");
    const open = openQuote(before, `"'`, "'");
    return `${open}'${value.replace(/['\\]/g, "'\\$&'")}'${open}`;
  });
}

/** For a terminal program that is no shell that palpa knows. It may still be one, as at the far end of ssh. */
export function inUnknownProgram(pieces: Piece[]): string {
  const isAnswer = pieces.filter((piece) => piece !== "").length === 1;
  return withKept(pieces, (value, _, name) => {
    if (!(isAnswer ? /\p{Cc}/u : /[\p{Cc};&|`$<>()\\"']/u).test(value)) return value;
    throw cannotQuote(name, "for the program in this terminal", "Keep only a plain part of it with matches.");
  });
}

export function inScript(pieces: Piece[]): string {
  return withKept(pieces, (value, before) => {
    // These escapes mean the same in every kind of string, and are no code outside one.
    const escaped = value.replace(/[^\w ]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
    return openQuote(before, "\"'`") ? escaped : `"${escaped}"`;
  });
}

export const inPattern = (pieces: Piece[]): string => withKept(pieces, regexText);

/** An argument of a method is read as a ref or as JSON where it can be, which a kept value must not be. */
export const inArgument = (pieces: Piece[]): string =>
  pieces.some(isKept) && !/^-?[\d.]+$/.test(plainly(pieces)) ? JSON.stringify(plainly(pieces)) : plainly(pieces);
