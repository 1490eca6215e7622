// The secrets that nobody marks as such: those in URLs, in settings, and in the environment that a program inherits.
import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import type { Secrets } from "../core/text/secrets.ts";
import type { Environment } from "../system/programs.ts";
import type { Settings } from "../system/settings.ts";
import { holdsSecret } from "../system/variables.ts";

const URL_PASSWORD = /:\/\/[^\s/:]*:([^\s/]+)@/g;
/** Such a variable says how a secret is used or where it is kept, as `AUTH_PORT` and `SSH_AUTH_SOCK` do. */
const ABOUT_A_SECRET = /_(PORT|HOST|SOCK|FILE|PATH|DIR|TTL|TIMEOUT|LENGTH|SIZE|COUNT|TYPE|MODE|METHOD|ENABLED)$/i;

/** Adds the password of each URL in these arguments. */
export function addUrlPasswords(input: object, secrets: Secrets): void {
  for (const text of Object.values(input).flat())
    for (const [, password = ""] of typeof text === "string" ? text.matchAll(URL_PASSWORD) : [])
      if (!password.includes("${")) for (const spelling of [password, percentDecoded(password)]) secrets.add(spelling);
}

export function addSettingSecrets({ base_url, proxy, http_credentials }: Settings, secrets: Secrets): void {
  addUrlPasswords({ base_url, proxy: proxy && `://${proxy.replace(/^\w+:\/\//, "")}` }, secrets);
  if (http_credentials?.includes(":")) secrets.add(http_credentials.slice(http_credentials.indexOf(":") + 1));
}

export function addInheritedSecrets(env: Environment, secrets: Secrets): void {
  for (const [name, value = ""] of Object.entries(env))
    if (value.length >= 4 && holdsSecret(name) && !ABOUT_A_SECRET.test(name) && !(isAbsolute(value) && existsSync(value)))
      secrets.add(value, name);
  addUrlPasswords(env, secrets);
}
