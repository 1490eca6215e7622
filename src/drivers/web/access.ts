// What a page may be given: HTTP credentials for one origin, and on a limited server only the files inside its roots.
import type { BrowserContext } from "playwright-core";
import type { OpenRequest } from "../../platform/driver-module.ts";
import { checkFileUrl } from "../../system/file-roots.ts";

export class PageAccess {
  private hasCredentials = false;

  constructor(
    private readonly request: OpenRequest,
    private readonly context: BrowserContext,
  ) {}

  /** Blocks the files that a page asks for by itself: in a link, a frame, a script or an image. `refused` hears of each. */
  async guardFiles(refused: (error: unknown) => void): Promise<void> {
    if (!this.request.fileRoots || this.request.readOnly) return;
    await this.context.route(
      ({ protocol }) => protocol === "file:",
      async (route) => {
        try {
          checkFileUrl(this.request, route.request().url());
        } catch (error) {
          refused(error);
          return route.abort("accessdenied").catch(() => {});
        }
        return route.fallback().catch(() => {});
      },
    );
  }

  /** Call this at the start, and before palpa sends the browser to a URL. The first origin that is known is the only one. */
  async bindCredentials(url?: string): Promise<void> {
    const { settings, readOnly, credentialOrigins = new Map<string, string>() } = this.request;
    const { http_credentials, base_url } = settings;
    const site = base_url ?? (url === "about:blank" ? undefined : url);
    if (!http_credentials || !site || this.hasCredentials || readOnly) return;
    const origin = (base_url ? undefined : credentialOrigins.get(http_credentials)) ?? (URL.canParse(site) ? new URL(site).origin : "null");
    credentialOrigins.set(http_credentials, origin);
    const [, username = "", password = ""] = /^([^:]*):?(.*)$/s.exec(http_credentials) ?? [];
    const credentials = { username, password, origin };
    await this.context.setHTTPCredentials(credentials);
    this.hasCredentials = true;
  }
}
