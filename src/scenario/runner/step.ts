import { dirname, join } from "node:path";
import { hasCode, PalpaError, toPalpaError } from "../../core/errors.ts";
import type { Element } from "../../core/format/presenter.ts";
import { pause } from "../../core/waiting.ts";
import type { CommandMove, Scenario, Step } from "../format/model.ts";
import type { Stage } from "../format/step-executor.ts";
import { pinned } from "../import/loose.ts";

export interface Playing {
  scenario: Scenario;
  stage: Stage;
  signal: AbortSignal;
  updateScreenshots?: boolean;
  /** Offers another target for a move whose own matches nothing. */
  mend?(move: CommandMove, step: Step): Promise<string | undefined>;
}

export interface Played {
  attempts: number;
  replies: string[];
  warnings: string[];
  error?: PalpaError;
  /** The last target: its ref, or its selector where the move failed. */
  aimedAt?: string;
  resolved?: string;
  diagnosis?: unknown;
  /** A picture that the step took itself. */
  picture?: { mime: string; data: string };
}

const DIALOGS_IN_A_ROW = 10;

async function dismissDialogs({ stage, signal }: Playing, played: Played): Promise<void> {
  for (let count = 0; count < DIALOGS_IN_A_ROW && stage.apps().length > 0; count++) {
    const dialog = (await stage.sight(undefined, "dialog", false, signal)).find(({ answerable }) => answerable);
    if (!dialog) return;
    await stage.call("act", { action: "dismiss" }, { written: {}, recorded: false }, signal);
    played.warnings.push(`An unexpected dialog was dismissed: ${JSON.stringify(dialog.name)}`);
  }
}

async function call({ scenario, stage, signal, updateScreenshots }: Playing, move: CommandMove, played: Played): Promise<void> {
  const { file } = scenario;
  const options = {
    written: move.written,
    recorded: !file,
    folder: move.folder,
    baselines: file && join(dirname(file), "baselines"),
    updateScreenshots,
  };
  const input = await pinned(stage, move, signal);
  if (typeof input.target === "string") played.aimedAt = input.target;
  const { result, text, failed } = await stage.call(move.command, input, options, signal);
  if (failed) throw new PalpaError("expectation_failed", text);
  const { target, mime, data }: { target?: Element; mime?: string; data?: string } = result;
  played.replies.push(text);
  if (target) Object.assign(played, { aimedAt: target.ref, resolved: target.line });
  if (move.command === "diagnose") played.diagnosis = result;
  if (mime && data) played.picture = { mime, data };
}

async function callOrMend(playing: Playing, step: Step, move: CommandMove, played: Played): Promise<void> {
  try {
    await call(playing, move, played);
  } catch (error) {
    const missed = hasCode(error, "not_found", "expectation_failed") && !error.details.delivered && !step.optional;
    const target = missed ? await playing.mend?.(move, step) : undefined;
    if (target === undefined) throw error;
    await call(playing, { ...move, input: { ...move.input, target } }, played);
  }
}

/** Plays a step's moves. A retry takes up at the move that failed, and never sends a delivered action again. */
export async function playStep(playing: Playing, step: Step): Promise<Played> {
  const { scenario, signal } = playing;
  const played: Played = { attempts: 1, replies: [], warnings: [] };
  for (let next = 0; next < step.moves.length; ) {
    const move = step.moves[next];
    try {
      if (scenario.dismissDialogs && next === 0) await dismissDialogs(playing, played);
      if (move) await ("wait_ms" in move ? pause(move.wait_ms, signal) : callOrMend(playing, step, move, played));
      next++;
    } catch (thrown) {
      const error = toPalpaError(thrown);
      if (step.tolerate.includes(error.code)) {
        played.warnings.push(error.message);
        next++;
      } else if (played.attempts > step.retry || error.details.delivered || signal.aborted) return { ...played, error };
      else played.attempts++;
    }
  }
  return played;
}
