import { Document, isMap, isScalar, isSeq, visit, type YAMLMap } from "yaml";

/** Puts a step's arguments in braces on its line. The steps of a group keep a line each. */
function tidy(step: YAMLMap): void {
  for (const { key, value } of step.items) {
    const isGroup = isScalar(key) && key.value === "group";
    if (isGroup && isSeq(value)) value.items.filter(isMap).forEach(tidy);
    else if (isMap(value) || isSeq(value)) value.flow = true;
  }
}

/** A scenario as a person would write it: a step a line, quoted where YAML needs it. `comments` has one entry for each step. */
export function scenarioText(
  data: Record<string, unknown>,
  comments: (string | undefined)[] = [],
  schema: "core" | "failsafe" = "core",
): string {
  const document = new Document(data, { aliasDuplicateObjects: false, schema });
  const steps = document.get("steps");
  for (const [index, step] of (isSeq(steps) ? steps.items : []).entries()) {
    if (isMap(step)) tidy(step);
    if ((isMap(step) || isScalar(step)) && comments[index]) step.commentBefore = ` ${comments[index]}`;
  }
  visit(document, {
    Scalar(_, scalar) {
      // Only double quotes keep a line break, or a character that cannot be seen, on the step's line.
      if (typeof scalar.value === "string" && /[\p{Cc}\u2028\u2029\ufeff]/u.test(scalar.value)) scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, singleQuote: true, doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY });
}

/** The text of the file at `path`: JSON if its name says so, and otherwise YAML. */
export function scenarioFileText(path: string, ...content: Parameters<typeof scenarioText>): string {
  return /\.json$/i.test(path) ? `${JSON.stringify(content[0], undefined, 2)}\n` : scenarioText(...content);
}
