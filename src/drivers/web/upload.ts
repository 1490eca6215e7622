import { PalpaError } from "../../core/errors.ts";
import type { Delivery, Input } from "../../core/model/driver.ts";
import { firstLineOf, HOOKS } from "../../platform/page/scripts.ts";
import type { PageFrame } from "./page-frame.ts";
import type { Tab } from "./tab.ts";

const CHOOSER_WAIT_MS = 3000;

function refused(error: unknown): never {
  throw new PalpaError("bad_input", `The page does not take these files: ${firstLineOf(error)}. Check what the field accepts.`);
}

/** Gives the files to the input that the target is, labels or holds. Any other target is clicked, and the chooser that it opens is answered. */
export async function upload(
  tab: Tab,
  frame: PageFrame,
  { node, files }: Input & { kind: "upload" },
  { click, delivery }: { click(): Promise<void>; delivery: Delivery },
): Promise<void> {
  await tab.ask(frame, "start");
  const key = await tab.ask(frame, "fileInput", node.key);
  if (key) {
    const field = await frame.handleOf(key);
    await field
      .setInputFiles(files)
      .catch(refused)
      .finally(() => field.dispose().catch(() => {}));
    delivery.sent = true;
    return;
  }
  const answerPicker = (isArmed: boolean): Promise<string> => frame.evaluateInPage(`(${HOOKS}.answerPicker(${isArmed}), "")`);
  await answerPicker(true);
  try {
    const [chooser] = await Promise.all([
      tab.page.waitForEvent("filechooser", { timeout: CHOOSER_WAIT_MS }).catch(() => undefined),
      click(),
    ]);
    if (!chooser)
      throw new PalpaError("not_applied", "The target was clicked, and asked for no file. Target the file input: css=input[type=file].");
    await chooser.setFiles(files).catch(refused);
  } finally {
    // The document may have gone with the upload.
    answerPicker(false).catch(() => {});
  }
}
