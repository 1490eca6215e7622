import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob, installed } from "./job.ts";
import { loopback } from "./server.ts";

const { port, url, start } = await loopback();
const remote = (...words: string[]) => execFileSync("transmission-remote", [`127.0.0.1:${port}`, ...words], { encoding: "utf8" });
const OFFLINE = "--no-dht --no-lpd --no-utp --no-portmap --no-blocklist --bind-address-ipv4 127.0.0.1 --bind-address-ipv6 ::1".split(" ");

fieldJob("Transmission: add a torrent, pause, rename and remove others, and set a limit", {
  async prepare(folder) {
    for (const name of ["alpha", "bravo", "charlie", "delta"]) {
      writeFileSync(join(folder, `${name}.txt`), name.repeat(9999));
      execFileSync("transmission-create", ["-o", `${name}.torrent`, `${name}.txt`], { cwd: folder, stdio: "ignore" });
    }
    const daemon = installed("transmission", "usr/bin/transmission-daemon");
    const stop = await start([daemon, "-f", "-g", "config", "-w", folder, "-r", "127.0.0.1", "-p", port, ...OFFLINE], folder);
    for (const name of ["alpha", "bravo", "charlie"]) remote("--add", join(folder, `${name}.torrent`));
    return stop;
  },
  async work(palpa, folder) {
    const app = await palpa.open(`${url}/transmission/web/`);
    await app.expect("Remove Selected Torrents", { state: "disabled" });
    await app.click("Open Torrent");
    await app.act({ action: "upload", target: "Please select a torrent file to upload", value: join(folder, "delta.torrent") });
    await app.click("Upload");
    await app.expect({ text: "4 Transfers" });
    await app.act({ action: "right_click", target: "alpha.txt" });
    await app.click('menuitem "Pause"');
    await app.expect('listitem ~"alpha.txt"', { text: "Paused" });
    await app.act({ action: "right_click", target: "bravo.txt" });
    await app.click("Rename");
    await app.fill("Enter new name", "echo.txt");
    await app.click('link "Rename"');
    await app.click("Edit Preferences");
    await app.select("tablist", "Speed");
    await app.check("Upload (kB/s)");
    await app.fill("id=speed-limit-up", "77");
    await app.click("Close");
    await app.select("Settings Menu", "Sort Transfers By > Reverse Sort Order");
    await app.click("charlie.txt");
    await app.expect('listitem ~"charlie.txt"', { state: "selected" });
    await app.click("Remove Selected Torrents");
    await app.click("Remove");
    await app.expect("charlie.txt", { state: "gone" });
  },
  check(folder) {
    const list = remote("--list");
    expect(list.match(/\w+\.txt/g)).toEqual(["alpha.txt", "echo.txt", "delta.txt"]);
    expect(list).toMatch(/Stopped +alpha/);
    expect(remote("--session-info")).toMatch(/Enabled limit: +77 kB/);
    expect(readdirSync(folder)).toContain("echo.txt");
  },
});
