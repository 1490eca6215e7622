import { readdirSync, readFileSync } from "node:fs";
import { median } from "../../../bench/measure.ts";

/** The anonymous resident memory and the open descriptors of these processes together. */
export function usage(pids) {
  const read = (pid) => {
    try {
      return [
        Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024,
        readdirSync(`/proc/${pid}/fd`).length,
      ];
    } catch {
      // A browser's helper processes come and go.
      return [0, 0];
    }
  };
  return pids
    .map(read)
    .reduce((sum, [megabytes, descriptors]) => ({ megabytes: sum.megabytes + megabytes, descriptors: sum.descriptors + descriptors }), {
      megabytes: 0,
      descriptors: 0,
    });
}

/** The least of some samples, since a collector lets memory rise and fall. */
export const leastOf = (samples, what) => Math.round(Math.min(...samples.map((sample) => sample[what])));

export const medianOf = (samples, what) => median(samples.map((sample) => sample[what]));

export const allowedAfter = (early, what) => (what === "megabytes" ? early * 1.1 + 20 : early + 2);
