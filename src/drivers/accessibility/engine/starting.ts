import { PalpaError } from "../../../core/errors.ts";
import type { AppLink } from "../../../core/model/driver.ts";
import { isControl } from "../../../core/model/node.ts";
import { poll, TIMED_OUT, within } from "../../../core/waiting.ts";
import type { OpenRequest } from "../../../platform/driver-module.ts";
import { type Launched, launch } from "../../../system/processes.ts";
import { roleOf } from "./roles.ts";
import type { Accessible, Source } from "./source.ts";

/** Launches the request's command, where it has one, and ends that again if `connect` fails. Its end aborts the signal. */
export async function withProgram<T>(
  { command, cwd, env, signal }: OpenRequest,
  link: AppLink,
  connect: (launched: Launched | undefined, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const gone = new AbortController();
  const ended: AppLink["ended"] = (ending) => {
    link.ended(ending);
    gone.abort();
  };
  const own: AppLink = { log: (entry) => link.log(entry), event: (event) => link.event(event), changed: () => link.changed(), ended };
  const launched = command && (await launch(command, { cwd, env, link: own }));
  try {
    return await connect(launched, AbortSignal.any([signal, gone.signal]));
  } catch (error) {
    const failure = gone.signal.aborted
      ? new PalpaError("app_gone", "The program ended before it showed a window. Check its logs.")
      : error;
    await launched?.stop();
    throw failure;
  }
}

/** How long a frame with neither a title nor a control is taken for a splash screen. After that it is a canvas. */
const SPLASH_MS = 10_000;

const holdsControl = ({ children = [] }: Accessible): boolean =>
  children.some((child) => isControl({ key: "", name: "", role: roleOf(child, undefined), states: [] }) || holdsControl(child));

/** A splash screen has no title, and a window that is still being built has nothing in it. */
function isUsable(window: Accessible, mayBeSplash: boolean): boolean {
  const isMain = window.name !== "" || (window.role !== "window" && (!mayBeSplash || holdsControl(window)));
  return isMain && !window.traits.includes("hidden") && (window.children ?? []).length > 0;
}

/** Waits for a launched program's first window. Of one that runs already, only an answer is needed. */
export async function awaitWindow<S extends Source>(starting: Promise<S>, request: OpenRequest, signal: AbortSignal): Promise<S> {
  const { open_timeout_ms, hang_ms } = request.settings;
  const limit = request.command ? open_timeout_ms : hang_ms;
  const splashEnds = Date.now() + Math.min(SPLASH_MS, limit / 2);
  const wait = async (): Promise<S | undefined> => {
    const source = await starting;
    if (!request.command) return source.ping().then(() => source);
    return poll(
      limit,
      async () => ((await source.walk({ hidden: false })).some((window) => isUsable(window, Date.now() < splashEnds)) ? source : undefined),
      { signal },
    );
  };
  const source = await within(limit, wait(), signal);
  if (source && source !== TIMED_OUT) return source;
  if (!request.command) throw new PalpaError("app_hung", `The program does not answer. Run diagnose pid=${request.pid} to see why.`);
  throw new PalpaError("timeout", `The program showed no window in ${limit} ms. Check its command, or raise the setting open_timeout_ms.`);
}
