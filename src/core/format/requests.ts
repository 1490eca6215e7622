// Requests as text. Credentials are masked by their names, since the session may never have seen their values.
import { type Message, type NumberedRequest, outcomeOf } from "../model/requests.ts";
import { clip } from "../text/quoting.ts";
import { isSecretName, MASK, type Secrets } from "../text/secrets.ts";

const BODY_LENGTH = 3000;
const MOST_HEADERS = 30;
const CREDENTIAL = /cookie|authorization|session|csrf|xsrf|signature|jwt/i;

const isCredential = (name: string): boolean => isSecretName(name) || CREDENTIAL.test(name);

/** Masks the values of secret fields in a query, a form, JSON or a multipart body. */
export function maskFields(text: string): string {
  const masking = (whole: string, before: string, name: string): string => (isCredential(name) ? `${before}${MASK}` : whole);
  return text
    .replace(/((?:^|[?&#;])([\w.%[\]-]{1,80})=)[^&#\s]+/g, masking)
    .replace(/("([^"\\]{1,80})"\s*:\s*")(?:[^"\\]|\\.)+/g, masking)
    .replace(/("([^"\\]{1,80})"\s*:\s*)\d+/g, masking)
    .replace(/(; name="([^"]{1,80})"\r\n\r\n)[^\r]+/g, masking);
}

export const requestLine = (request: NumberedRequest): string => `${outcomeOf(request)} ${request.method} ${maskFields(request.url)}`;

/** Masked before it is cut, so that no part of a secret is left at the cut. */
export function bodyText(body: Buffer, secrets: Secrets, length: number): string {
  const start = body.subarray(0, 200_000);
  return start.subarray(0, 1000).includes(0) ? "(binary)" : clip(maskFields(secrets.mask(start.toString())), length);
}

export interface ShownMessage {
  headers: Record<string, string>;
  body?: string;
  bytes?: number;
  lacking?: string;
}

export function shownMessage({ headers, body, lacking }: Message, secrets: Secrets): ShownMessage {
  const all = Object.entries(headers).filter(([name]) => !name.startsWith(":"));
  const shown = all
    .slice(0, MOST_HEADERS)
    .map(([name, value]) => [name, isCredential(name) ? MASK : clip(maskFields(secrets.mask(value)), 150)]);
  const more = all.length > MOST_HEADERS ? [["…", `${all.length - MOST_HEADERS} more headers`]] : [];
  return {
    headers: Object.fromEntries([...shown, ...more]),
    body: body && bodyText(body, secrets, BODY_LENGTH),
    bytes: body?.length,
    lacking,
  };
}
