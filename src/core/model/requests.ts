const KEPT = 2000;

/** The headers and the body of a request or of its response. Without `body`, `lacking` says why. */
export interface Message {
  headers: Record<string, string>;
  body?: Buffer;
  lacking?: string;
}

/** One request that an app sent. The driver fills in `status` or `failure` when it learns of them. */
export interface SentRequest {
  /** Epoch milliseconds. */
  time: number;
  method: string;
  url: string;
  /** A script, a style sheet, a picture or a font. */
  isAsset: boolean;
  /** It goes to another origin than the app's own. */
  foreign: boolean;
  status?: number;
  failure?: string;
  /** What was sent: empty if nothing was, and undefined if the browser does not hand it out. */
  body(): Buffer | undefined;
  messages(): Promise<{ request: Message; response?: Message }>;
}

export type NumberedRequest = SentRequest & { number: number };

export const outcomeOf = ({ status, failure }: SentRequest): string => String(status ?? failure ?? "pending");

/** The newest requests of one app, numbered from 1. */
export class RequestLog {
  count = 0;
  /** How many had been sent when the last action began. */
  mark = 0;
  readonly kept: NumberedRequest[] = [];

  add(request: SentRequest): number {
    if (this.kept.push(Object.assign(request, { number: ++this.count })) > KEPT) this.kept.shift();
    return this.count;
  }
}
