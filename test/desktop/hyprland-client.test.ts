import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { hyprlandDispatches } from "../../src/platform/screen/hyprland/dispatches.ts";
import { Hyprland } from "../../src/platform/screen/hyprland/hyprland.ts";
import { clientsReply, monitorsReply, outputOf, windowsOf } from "../../src/platform/screen/hyprland/replies.ts";
import type { Arrangement, DesktopWindow } from "../../src/platform/screen/model/desktop.ts";

describe.for(["classic", "lua"] as const)("replies recorded from Hyprland 0.55.2 with a %s config", (syntax) => {
  const recorded = (name: string) => readFileSync(join(import.meta.dirname, "fixtures/hyprland", syntax, name), "utf8");
  const dispatches: { request: string; reply: string }[] = JSON.parse(recorded("dispatch.json"));

  /** Answers as Hyprland did. A dispatch that is not in the recording gets no `ok`. */
  async function replay(files: Record<string, string> = {}) {
    const folder = mkdtempSync(join(process.env.PALPA_HOME ?? "", "h"));
    const answer = (request: string): string => {
      if (request.startsWith("[[BATCH]]")) return request.slice(9).split(";").map(answer).join("\n\n\n");
      if (request.startsWith("j/")) return recorded(`${files[request.slice(2)] ?? request.slice(2)}.json`);
      const unquoted = request.replace(/workspace="(\d+)"/, "workspace=$1");
      return dispatches.find((each) => each.request === unquoted)?.reply ?? `not recorded: ${request}`;
    };
    const servers = [
      createServer((client) => client.once("data", (request) => client.end(answer(String(request))))).listen(join(folder, ".socket.sock")),
      createServer((client) => client.write(recorded("events.txt"))).listen(join(folder, ".socket2.sock")),
    ];
    await Promise.all(servers.map((server) => once(server, "listening")));
    const changed = vi.fn();
    const hyprland = await Hyprland.connect(folder, { changed });
    onTestFinished(() => {
      for (const each of [hyprland, ...servers]) each.close();
    });
    return { hyprland, changed };
  }

  test("windows and outputs are in logical pixels, and one on a hidden workspace is not shown", async () => {
    const { hyprland, changed } = await replay({ clients: "clients-hidden-ws" });
    const { windows, outputs, pointer } = await hyprland.state();
    expect(outputs).toMatchObject([
      { name: "Virtual-1", rect: { x: 0, y: 0, width: 640, height: 360 }, scale: 1, workspace: "1" },
      { name: "HEADLESS-2", rect: { x: 640, y: 0, width: 640, height: 360 }, scale: 1.5, workspace: "2" },
    ]);
    expect(windows.filter(({ shown }) => !shown)).toMatchObject([{ title: "title, ü c", class: "c", workspace: "5", output: "Virtual-1" }]);
    expect(windows.filter(({ focused }) => focused).map(({ id }) => id)).toEqual([(await hyprland.focus())?.id]);
    expect(pointer).toEqual(JSON.parse(recorded("cursorpos.json")));
    await vi.waitFor(() => expect(changed).toHaveBeenCalled());
  });

  test("a floating window is on top, and the focus may be nowhere", async () => {
    const { hyprland } = await replay({ clients: "clients-floating", activewindow: "activewindow-none" });
    expect((await hyprland.state()).windows.map(({ floating }) => floating)).toEqual([false, false, true]);
    expect(await hyprland.focus()).toBeUndefined();
  });

  test("each operation is a dispatch that Hyprland accepted, and a refusal is passed on", async () => {
    const { hyprland } = await replay();
    const { windows } = await hyprland.state();
    const [a, window] = ["a", "c"].map((name) => windows.find((each) => each.class === name)) as [DesktopWindow, DesktopWindow];
    const wishes: Arrangement[] = [
      { action: "focus", window: a },
      { action: "float", window },
      { action: "tile", window },
      { action: "send_to", window, workspace: "5" },
      { action: "workspace", workspace: "5" },
      { action: "layout", message: "togglesplit" },
      { action: "close", window },
    ];
    for (const wish of wishes) await expect(hyprland.arrange(wish)).resolves.toBeUndefined();
    await expect(hyprland.arrange({ action: "layout", message: "bogus" })).rejects.toThrow(/Unknown dwindle layoutmsg/);
    await expect(hyprland.arrange({ action: "focus", window: { ...a, id: "0xdead" } })).rejects.toThrow(/not found|No such window/);
    const exit = dispatches.at(-1)?.request.replace("/dispatch ", "") ?? "";
    expect(() => hyprlandDispatches({ action: "dispatch", message: exit }, syntax)).toThrow(/would end the desktop/);
  });

  test("a scale that the reply has rounded gives the exact size, also when turned", () => {
    const [monitor] = monitorsReply.parse(JSON.parse(recorded("monitors.json")));
    const turned = monitor && outputOf({ ...monitor, width: 2560, height: 1440, scale: 1.33, transform: 1 });
    expect(turned).toMatchObject({ rect: { width: 1080, height: 1920 }, scale: 4 / 3 });
  });
});

test.each(["overFullscreen", "allowedOverFullscreen"])("a dialog over a fullscreen window is shown, by the field %s", (field) => {
  const recorded = (name: string) => JSON.parse(readFileSync(join(import.meta.dirname, "fixtures/hyprland/lua", name), "utf8"));
  const [{ overFullscreen: _, ...client }] = recorded("clients.json");
  const shown = (over: boolean) =>
    windowsOf(
      clientsReply.parse([
        { ...client, fullscreen: 2 },
        { ...client, address: "0x1", floating: true, [field]: over },
      ]),
      monitorsReply.parse(recorded("monitors.json")),
      undefined,
    ).find(({ id }) => id === "0x1")?.shown;
  expect([shown(true), shown(false)]).toEqual([true, false]);
});
