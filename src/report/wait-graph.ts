import { clip } from "../core/text/quoting.ts";
import { type Basis, type Diagnosis, type Edge, keyOf, type ThreadId } from "../diagnosis/model/diagnosis.ts";
import { escaped } from "./markup.ts";

const MOST_BOXES = 16;
const [BOX_WIDTH, BOX_HEIGHT, ROW, MARGIN, LANE] = [260, 40, 58, 8, 30];
const DASHES: Record<Basis, string> = { observed: "none", inferred: "7 4", possible: "2 4" };
const [RED, GREY] = ["#d93025", "#80868b"];

type Drawn = Pick<Diagnosis, "threads" | "edges" | "cycles" | "findings">;

/** The edges of the findings' threads, or all where nothing was found. A wait on a process ends at its thread in the cycle, if it has just one. */
function edgesToDraw({ edges, findings, cycles }: Drawn): (Edge & { box: ThreadId })[] {
  const notable = new Set(findings.flatMap(({ threads }) => threads.map(keyOf)));
  const chosen = edges.filter(({ from }) => notable.size === 0 || notable.has(keyOf(from)));
  const boxFor = (to: ThreadId): ThreadId => {
    const [only, rival] = to.tid === undefined ? cycles.flatMap(({ threads }) => threads).filter(({ pid }) => pid === to.pid) : [];
    return only && !rival ? only : to;
  };
  return chosen.slice(0, 4 * MOST_BOXES).map((edge) => ({ ...edge, box: boxFor(edge.to) }));
}

/** Who waits for whom, as an SVG to put into HTML. Empty where nobody waits. */
export function waitGraphSvg(diagnosis: Drawn): string {
  const edges = edgesToDraw(diagnosis);
  const inCycle = new Set(diagnosis.cycles.flatMap(({ threads }) => threads.map(keyOf)));
  const all = [...new Map(edges.flatMap(({ from, box }) => [from, box]).map((id) => [keyOf(id), id]))];
  const boxes = all.slice(0, MOST_BOXES);
  const rowOf = (id: ThreadId): number => boxes.findIndex(([key]) => key === keyOf(id));
  const shown = edges.filter(({ from, box }) => rowOf(from) >= 0 && rowOf(box) >= 0).slice(0, MOST_BOXES);
  if (shown.length === 0) return "";

  const left = MARGIN + BOX_WIDTH;
  const labelsAt = left + LANE * (shown.length + 1);
  const arrows = shown.map((edge, lane) => {
    const colour = inCycle.has(keyOf(edge.from)) && inCycle.has(keyOf(edge.box)) ? RED : GREY;
    const [start, end] = [MARGIN + rowOf(edge.from) * ROW + 12, MARGIN + rowOf(edge.box) * ROW + 28];
    const nth = shown.slice(0, lane).filter(({ from }) => keyOf(from) === keyOf(edge.from)).length;
    return (
      `<g><title>${escaped(edge.evidence)}</title>` +
      `<path d="M${left} ${start}H${left + LANE * (lane + 1)}V${end}H${left + 8}" fill="none" stroke="${colour}" stroke-width="2" stroke-dasharray="${DASHES[edge.basis]}"/>` +
      `<path d="M${left} ${end}l10 -5v10z" fill="${colour}"/>` +
      `<text x="${labelsAt}" y="${start + 4 + 14 * nth}" fill="${colour}">${escaped(`${edge.kind} → ${keyOf(edge.to)}, ${edge.basis}`)}</text></g>`
    );
  });
  const rectangles = boxes.map(([key, id], row) => {
    const process = diagnosis.threads.find(({ pid }) => pid === id.pid);
    const thread = diagnosis.threads.find((each) => keyOf(each) === key);
    const name = [process?.name.split("/").at(-1) ?? "process", thread?.thread_name].filter(Boolean).join(": ");
    const top = MARGIN + row * ROW;
    return (
      `<rect x="${MARGIN}" y="${top}" width="${BOX_WIDTH}" height="${BOX_HEIGHT}" rx="6" fill="none" stroke="${inCycle.has(key) ? RED : GREY}" stroke-width="2"/>` +
      `<text x="${MARGIN + 10}" y="${top + 17}" font-weight="bold">${escaped(clip(name, 30))}</text>` +
      `<text x="${MARGIN + 10}" y="${top + 32}">${escaped(clip(`${key} ${thread?.state ?? ""}`, 34))}</text>`
    );
  });
  const isCut = all.length > boxes.length || shown.length < edges.length;
  const [width, height] = [labelsAt + 260, MARGIN + boxes.length * ROW + (isCut ? 12 : -10)];
  const note = isCut ? `<text x="${MARGIN}" y="${height - 8}">… more waits are in the JSON report</text>` : "";
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="Who waits for whom" viewBox="0 0 ${width} ${height}" width="${width}" style="max-width:100%" ` +
    `font-family="sans-serif" font-size="12" fill="currentColor">${rectangles.join("")}${arrows.reverse().join("")}${note}</svg>`
  );
}
