import { API } from "./api.ts";
import { fileInputOf } from "./fields.ts";
import { DOCUMENT_ID, elementAt, keyOf } from "./keys.ts";
import { clearMemos } from "./memo.ts";
import { toValue } from "./objects.ts";

const { stringify } = JSON;

/** One string crosses to the driver many times quicker than the same data as objects. */
async function ask(method: keyof typeof API, args: unknown[]): Promise<string> {
  clearMemos();
  try {
    return stringify({ document: DOCUMENT_ID, value: await Reflect.apply(API[method], undefined, args) });
  } catch (error) {
    return stringify({ document: DOCUMENT_ID, error: String(error) });
  } finally {
    // What was remembered would keep elements alive that the page removes.
    clearMemos();
  }
}

const NAME = Symbol.for("palpa");
if (!(NAME in globalThis)) Object.defineProperty(globalThis, NAME, { value: { ask, elementAt, keyOf, fileInputOf, toValue, clearMemos } });
