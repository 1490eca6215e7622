import { unescape as percentDecoded } from "node:querystring";

function globOf(wanted: string): RegExp {
  const source = wanted
    .replace(/^\*+/, "")
    .replace(/[\\^$.+?()[\]|]/g, "\\$&")
    .replace(/\{([^{}]*)\}|[{}]/g, (brace, choices?: string) =>
      choices === undefined ? `\\${brace}` : `(?:${choices.replaceAll(",", "|")})`,
    )
    .replace(/\*+/g, (stars) => (stars.length > 1 ? ".*" : "[^/]*"));
  return new RegExp(`${source}(?:[?#].*)?$`);
}

/** A part of the URL, `=` and all of it, or a glob for its end, with or without the query. */
export function urlTest(wanted: string): (url: string) => boolean {
  const glob = wanted.includes("*") ? globOf(wanted) : undefined;
  const fits = (url: string): boolean =>
    wanted.startsWith("=") ? url === wanted.slice(1) : url.includes(wanted) || glob?.test(url) === true;
  return (url) => fits(url) || fits(percentDecoded(url));
}
