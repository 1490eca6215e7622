import { isSecretName, type Secrets } from "../../core/text/secrets.ts";

/** Gives each secret a variable for a saved scenario. A secret that did not come from a variable is named after its field. */
export class SecretNames {
  readonly used = new Set<string>();
  private readonly names: Map<string, string | undefined>;

  constructor(secrets: Secrets) {
    this.names = new Map(secrets.known().sort(([a], [b]) => b.length - a.length));
  }

  nameFor(secret: string, field = "secret"): string {
    const word = field
      .toUpperCase()
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .replace(/[^A-Z\d]+/g, "_")
      .replace(/^[\d_]+|_+$/g, "")
      .slice(0, 40);
    const stem = isSecretName(word) ? word : `${word}${word && "_"}SECRET`;
    let name = this.names.get(secret);
    for (let number = 1; !name; number++)
      name = [number > 1 ? `${stem}_${number}` : stem].find((each) => ![...this.names.values()].includes(each));
    this.names.set(secret, name);
    this.used.add(name);
    return name;
  }

  /** Text with a variable in place of each secret. A short one counts only as a whole word. */
  replaceIn(text: string): string {
    const replace = (piece: string): string => {
      for (const secret of this.names.keys()) {
        const spellings = /^\p{L}{4,8}$/u.test(secret)
          ? [new RegExp(`(?<![\\p{L}\\p{N}])${secret}(?![\\p{L}\\p{N}])`, "u")]
          : [secret, encodeURIComponent(secret)];
        const parts = spellings.map((each) => piece.split(each)).find(({ length }) => length > 1);
        if (parts && (secret.length >= 4 || parts.join("").trim() === "")) return parts.map(replace).join(`\${${this.nameFor(secret)}}`);
      }
      return piece;
    };
    return text
      .split(/(\$\{\w+\})/)
      .map((piece, index) => (index % 2 ? piece : replace(piece)))
      .join("");
  }
}
