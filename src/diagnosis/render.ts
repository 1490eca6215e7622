import { LIMITS, withinBudget } from "../core/limits.ts";
import { clip, counted, printable, quote } from "../core/text/quoting.ts";
import { type Diagnosis, type Finding, keyOf, type Provenance, type SystemInfo, type Thread } from "./model/diagnosis.ts";

const word = (text: string): string => (/^[\w.?+-]+$/.test(text) ? text : quote(clip(text, 100)));
const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;

/** The first lines of every reply from a host. */
export function provenanceLines({ host, status, observed_at, truncated, warnings }: Provenance): string[] {
  return [
    printable(`${host} at ${observed_at}: ${status}${truncated ? ", cut" : ""}`),
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
}

export const findingLine = ({ basis, text }: Finding): string => `${basis}: ${text}`;

function systemLine({ os, release, machine, cpus, memory_bytes, free_bytes, sftp }: SystemInfo): string {
  return [
    [os === "qnx" ? "QNX" : "Linux", ...[release, machine].flatMap((text) => (text ? word(text) : []))].join(" "),
    cpus && counted(cpus, "CPU"),
    memory_bytes && `${free_bytes === undefined ? "" : `${megabytes(free_bytes)} free of `}${megabytes(memory_bytes)}`,
    sftp !== undefined && (sftp ? "SFTP" : "no SFTP"),
  ]
    .filter(Boolean)
    .join(", ");
}

function threadLine(thread: Thread): string {
  const { name, thread_name, state, priority, peer, channel, blocked } = thread;
  const saysMore = blocked && blocked !== String(peer) && blocked !== String(channel);
  return [
    `  ${keyOf(thread)} ${quote(clip(name, 80))}`,
    thread_name && quote(clip(thread_name, 40)),
    state && word(state),
    priority && `priority=${priority}`,
    peer !== undefined && peer !== thread.pid && `peer=${peer}`,
    channel !== undefined && `channel=${channel}`,
    saysMore && word(blocked),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The findings first, and then as many threads as the reply has room for. */
export function renderDiagnosis(diagnosis: Diagnosis, bytes: number = LIMITS.replyBytes): string {
  const { findings, threads, total } = diagnosis;
  const shown = withinBudget(findings, findingLine, bytes / 2);
  const head = [
    ...(findings.length > 0
      ? shown.map(findingLine)
      : [`No deadlock or stuck thread was found${diagnosis.status === "ok" ? "" : " in what could be read"}.`]),
    ...(shown.length < findings.length ? [`… ${findings.length - shown.length} more findings: filter by pid or name`] : []),
    ...provenanceLines(diagnosis),
    systemLine(diagnosis.system),
    `${counted(total, "thread")}, as pid/tid:`,
  ];
  const listed = withinBudget(threads, threadLine, bytes - Buffer.byteLength(head.join("\n")));
  const more = total > listed.length ? [`  … ${total - listed.length} more: filter by pid or name, or raise limit`] : [];
  return [...head, ...listed.map(threadLine), ...more].join("\n");
}
