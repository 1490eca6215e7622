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

/** Fields that hold our own words, which a short secret must not mangle. */
const OUR_FIELDS = new Set([
  "code",
  "status",
  "ref",
  "role",
  "action",
  "driver",
  "kind",
  "level",
  "frame",
  "task",
  "data",
  "mime",
  "states",
]);

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Any way in which one character is written in a URL, in JSON or in HTML. */
function spellingsOf(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const encoded = [...Buffer.from(character)].map((byte) => `%(?:25)?${byte.toString(16).padStart(2, "0")}`).join("");
  const entity = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;", " ": "+" }[character];
  const inJson = JSON.stringify(character).slice(1, -1);
  const plain = new Set([entity ?? character, inJson.replace(/["\\]/g, "\\$&"), inJson, character]);
  return `(?:${[encoded, ...[...plain].map(literal)].join("|")})`;
}

function patternFor(secret: string): string {
  // A key of several kilobytes would make too large an expression; its plain form is enough.
  if (secret.length > 500) return literal(secret);
  const spelled = [...secret].map(spellingsOf).join("");
  if (secret.length < 4) return String.raw`(?<![\p{L}\p{N}@])${spelled}(?![\p{L}\p{N}])`;
  return `${spelled}|${literal(Buffer.from(secret).toString("base64").replace(/=+$/, ""))}`;
}

/** The secrets that a session has seen, and their removal from whatever leaves it. */
export class Secrets {
  private readonly variables = new Map<string, string | undefined>();
  private pattern: RegExp | undefined;
  private shortest = Number.POSITIVE_INFINITY;

  add(value: string, variable?: string): void {
    const secret = value.trim();
    if (!secret || (this.variables.has(secret) && !variable)) return;
    this.variables.set(secret, variable);
    this.shortest = Math.min(this.shortest, secret.length);
    const longestFirst = [...this.variables.keys()].sort((a, b) => b.length - a.length);
    this.pattern = new RegExp(longestFirst.map(patternFor).join("|"), "giu");
  }

  get any(): boolean {
    return this.pattern !== undefined;
  }

  /** Each secret, with the variable that it came from where there was one. */
  known(): [secret: string, variable: string | undefined][] {
    return [...this.variables];
  }

  mask(text: string): string {
    // No spelling of a secret is shorter than the secret, and most of a table's cells are.
    return this.pattern && text.length >= this.shortest ? text.replace(this.pattern, MASK) : text;
  }

  /** A copy of JSON data with every text masked. */
  maskAll<T>(data: T): T {
    if (!this.pattern || data === undefined) return data;
    return JSON.parse(
      JSON.stringify(data, (field, value: unknown) => (typeof value === "string" && !OUR_FIELDS.has(field) ? this.mask(value) : value)),
    );
  }
}
