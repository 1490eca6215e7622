import { SecretSearch, type Span } from "./secret-search.ts";

export const MASK = "••••";

const SECRET_WORDS = new Set([
  "password",
  "passwd",
  "pass",
  "pwd",
  "pw",
  "token",
  "secret",
  "credential",
  "credentials",
  "key",
  "apikey",
  "auth",
  "otp",
  "pin",
]);

/** Whether a variable's name says that its value is a secret: `DB_PASSWORD` and `apiKey` do, `KEYBOARD` does not. */
export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);
  return words.some((word) => SECRET_WORDS.has(word) || /(password|passwd|secret|token)$/.test(word));
}

/** The value of a switch or a count, whatever its variable is called. */
const NO_SECRET = /^(.|true|false|yes|no|on|off|null|none)$/isu;
/** A secret that may also be one of palpa's own words or numbers. */
const ORDINARY = /^(\p{L}{1,8}|\d{1,8}|.{1,3})$/su;
/** In palpa's own records: the fields that hold a word of its vocabulary or a handle, and those that hold a path. */
const VOCABULARY_FIELDS = new Set("code status ref role action driver kind level frame task mime phase severity what".split(" "));
const VOCABULARY = /^(@e\d+|[ft]\d+|[a-z_/]+)$/;
const PATH_FIELDS = new Set("path file place folder html json md junit".split(" "));
/** Where an app's text stands in a sentence of palpa's: in quotes, behind a bar, or as a URL. */
const QUOTED = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|│.*|:\/\/\S*/g;
/** An error also passes on what an app or a tool said, after a colon. */
const QUOTED_IN_ERROR = new RegExp(`${QUOTED.source}|: .*`, "g");
const REMEMBERED_SENTENCES = 5000;

const appData = new WeakSet<object>();

/** Marks an object whose keys an app chose, so that nothing in it is taken for a field of palpa's. */
export function fromApp<T extends object>(data: T): T {
  appData.add(data);
  return data;
}

function withMasks(text: string, spans: Span[]): string {
  const merged: Span[] = [];
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }

  return merged.map((span, at) => text.slice(merged[at - 1]?.[1] ?? 0, span[0]) + MASK).join("") + text.slice(merged.at(-1)?.[1]);
}

/** The secrets that a session has seen, and their removal from whatever leaves it. */
export class Secrets {
  private readonly variables = new Map<string, string | undefined>();
  /** These are masked everywhere. */
  private readonly distinctive = new SecretSearch();
  /** These are masked only in an app's text. */
  private ordinary: SecretSearch | undefined;
  private readonly sentences = new Set<string>();

  add(value: string, variable?: string): void {
    const secret = value.trim();
    const isKnown = this.variables.has(secret);
    if (!secret || NO_SECRET.test(secret) || (isKnown && !variable)) return;
    this.variables.set(secret, variable);
    if (isKnown) return;
    this.distinctive.addBase64Of(secret);
    if (ORDINARY.test(secret)) {
      this.ordinary ??= new SecretSearch();
      if (/^\d{4,}$/.test(secret)) this.ordinary.addText(secret);
      else this.ordinary.addWord(secret);
      // Their parts were masked without this one.
      this.sentences.clear();
    } else this.distinctive.addText(secret);
  }

  get any(): boolean {
    return this.variables.size > 0;
  }

  /** Each secret, with the variable that it came from where there was one. */
  known(): [secret: string, variable: string | undefined][] {
    return [...this.variables];
  }

  /** Masks an app's text. If it is a piece of a longer one, `before` and `after` are the rest, in which a secret may go on. */
  mask(text: string, { before = "", after = "" }: { before?: string; after?: string } = {}): string {
    if (!this.any) return text;
    const whole = before + text + after;
    const spans = [...this.distinctive.spansIn(whole), ...(this.ordinary?.spansIn(whole) ?? [])]
      .map(([start, end]): Span => [Math.max(0, start - before.length), Math.min(text.length, end - before.length)])
      .filter(([start, end]) => start < end);
    return spans.length > 0 ? withMasks(text, spans) : text;
  }

  /** Notes that palpa wrote this text, and has quoted or masked the app's parts of it. `maskAll` then spares its own words. */
  ownWords(text: string): string {
    if (!this.ordinary) return text;
    this.sentences.add(text);
    const [oldest = ""] = this.sentences;
    if (this.sentences.size > REMEMBERED_SENTENCES) this.sentences.delete(oldest);
    return text;
  }

  /** Masks a reply that palpa wrote. */
  maskReply(text: string): string {
    return this.maskAround(text, QUOTED);
  }

  /** Masks the message of an error. */
  maskMessage(text: string): string {
    return this.maskAround(text, QUOTED_IN_ERROR);
  }

  /** Masks text that palpa wrote only if it was noted by `ownWords`, and else takes all of it for an app's. */
  maskUnknown(text: string): string {
    return this.sentences.has(text) ? this.maskReply(text) : this.mask(text);
  }

  /** A copy of JSON data with every text masked. */
  maskAll<T>(data: T): T {
    if (!this.any || data === undefined) return data;
    const masked = (holder: object, field: string, value: unknown): unknown => {
      const isOurs = !appData.has(holder);
      if (typeof value === "number" && (!isOurs || field === "value")) return this.mask(String(value)) === String(value) ? value : MASK;
      if (typeof value === "object" && value && !Array.isArray(value) && appData.has(value))
        return fromApp(Object.fromEntries(Object.entries(value).map(([key, item]) => [this.mask(key), item])));
      if (typeof value !== "string") return value;
      if (!isOurs) return this.mask(value);
      const isPicture = field === "data" && "mime" in holder;
      if (isPicture || (VOCABULARY_FIELDS.has(field) && VOCABULARY.test(value)) || stateLists.has(holder)) return value;
      return PATH_FIELDS.has(field) ? this.maskReply(value) : this.maskUnknown(value);
    };
    const stateLists = new WeakSet<object>();
    return JSON.parse(
      JSON.stringify(data, function (this: object, field: string, value: unknown) {
        if (field === "states" && Array.isArray(value) && !appData.has(this)) stateLists.add(value);
        return masked(this, field, value);
      }),
    );
  }

  private maskAround(text: string, appParts: RegExp): string {
    if (!this.any) return text;
    const masked = withMasks(text, this.distinctive.spansIn(text));
    return this.ordinary ? this.ownWords(masked.replace(appParts, (part) => withMasks(part, this.ordinary?.spansIn(part) ?? []))) : masked;
  }
}
