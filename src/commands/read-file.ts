import * as z from "zod";
import { LIMITS } from "../core/limits.ts";
import { quote, quoteLines } from "../core/text/quoting.ts";
import { readOnHost } from "../diagnosis/files.ts";
import { provenanceLines } from "../diagnosis/render.ts";
import { defineCommand } from "../session/command.ts";
import { onHost } from "../session/on-host.ts";
import { offset } from "../system/arguments.ts";

/** Leaves room for the bar before each line. */
const USUAL_BYTES = 8000;

export const readFile = defineCommand({
  name: "read_file",
  summary: "Read a text file or folder under a host's allowed roots.",
  readOnly: true,
  input: z.strictObject({
    host: z.string().describe("A host of the config."),
    path: z.string().describe("A full path under one of the host's `read_roots`."),
    offset,
    max_bytes: z.int().min(1).max(LIMITS.valueBytes).optional().describe(`The size of a page; ${USUAL_BYTES} by default.`),
  }),
  positional: ["host", "path"],
  run: (call, input) =>
    onHost(call, "read_file", input, (host) => readOnHost(host, input.path, input.offset ?? 0, input.max_bytes ?? USUAL_BYTES)),
  render(page) {
    const { path, size, offset, next_offset, text, entries } = page;
    const listing = entries?.map(({ name, kind, size, modified }) =>
      [kind, quote(name), kind === "file" && `${size} bytes`, modified && new Date(modified * 1000).toISOString().slice(0, 19)]
        .filter(Boolean)
        .join(" "),
    );
    return [
      ...provenanceLines(page),
      `${quote(path)}${size ? `, ${size} bytes` : ""}${offset > 0 ? `, from ${offset}` : ""}${text || listing?.length ? "" : ": nothing there"}`,
      ...(listing ?? (text ? [quoteLines(text.replace(/\n$/, ""))] : [])),
      ...(next_offset === undefined ? [] : [`… more: offset=${next_offset}`]),
    ].join("\n");
  },
});
