import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

fieldJob("Midnight Commander: make a folder, copy and edit a file, change its mode, and delete another", {
  prepare(folder) {
    for (const name of ["beans.txt", "weeds.txt"]) writeFileSync(join(folder, name), `${name}\n`, { mode: 0o644 });
    // Its hints are chosen at random, and some hold the words that the job clicks.
    mkdirSync(join(folder, ".config/mc"), { recursive: true });
    writeFileSync(join(folder, ".config/mc/ini"), "[Layout]\nmessage_visible=false\n");
  },
  async work(palpa, folder) {
    const mc = await palpa.open({ command: `mc ${folder} /`, home: "fresh", env: ["EDITOR=mcedit", `MC_PROFILE_ROOT=${folder}`] });
    await mc.expect({ text: "weeds.txt" });
    await mc.expect({ text: "Hint:", not: true });
    await mc.press("F7");
    await mc.submit("garden");
    await mc.click("weeds.txt");
    await mc.click("Delete");
    await mc.click("Yes");
    await mc.click('"beans.txt" [nth=1]');
    await mc.press("F5");
    await mc.submit("garden/peas.txt");
    await mc.doubleClick('"/garden" [nth=1]');
    await mc.click('"peas.txt" [nth=1]');
    await mc.press("F4");
    await mc.expect({ text: "beans.txt" });
    await mc.type("Sow: é ");
    await mc.press("F2");
    await mc.click("[ Save ]");
    await mc.press("F10");
    await mc.click("File");
    await mc.click("Chmod");
    await mc.click("read by others");
    await mc.click("Set");
    await mc.press("F10");
    await mc.expect({ exit_code: 0 });
  },
  check(folder) {
    expect(readFileSync(join(folder, "garden/peas.txt"), "utf8")).toBe("Sow: é beans.txt\n");
    expect(statSync(join(folder, "garden/peas.txt")).mode & 0o777).toBe(0o640);
    expect(existsSync(join(folder, "weeds.txt"))).toBe(false);
  },
});

let sleeper: ReturnType<typeof spawn>;

fieldJob("htop: change its settings, and end a process", {
  async prepare(folder) {
    sleeper = spawn("sleep", ["9999"]);
    // It lists only this process, so it can end no other.
    writeFileSync(join(folder, "watch"), `HTOPRC=htoprc exec htop --pid ${sleeper.pid}`);
    await once(sleeper, "spawn");
    return async () => void sleeper.kill("SIGKILL");
  },
  async work(palpa, folder) {
    const htop = await palpa.open({ command: "sh watch", cwd: folder, viewport: "100x30" });
    await htop.expect({ text: "sleep 9999" });
    await htop.click("Setup");
    await htop.click("Hide userland process threads");
    await htop.click("Show program path");
    await htop.click("Colors");
    await htop.click("Light Terminal");
    await htop.click("Done");
    await htop.press("F6");
    await htop.click("PERCENT_MEM");
    await htop.press("Enter");
    await htop.press("F4");
    await htop.submit("sleep");
    await htop.press("F9");
    await htop.click("SIGINT");
    await htop.press("Enter");
    await htop.expect({ text: "sleep 9999", not: true });
    await htop.press("q");
    await htop.expect({ exit_code: 0 });
  },
  check(folder) {
    const settings = readFileSync(join(folder, "htoprc"), "utf8").split("\n");
    for (const line of ["hide_userland_threads=1", "show_program_path=0", "color_scheme=3", "sort_key=47"])
      expect(settings).toContain(line);
    expect(sleeper.signalCode).toBe("SIGINT");
  },
});

fieldJob("VisiData: sort a table, edit a cell, drop rows, and save", {
  prepare(folder) {
    writeFileSync(join(folder, "people.csv"), "name,city,qty\nAda,Paris,3\nBob,Berlin,15\nCyd,Paris,7\nDee,Rome,2\n");
  },
  async work(palpa, folder) {
    const vd = await palpa.open({ command: `vd --motd-url= --plugins-url= ${folder}/people.csv`, home: "fresh", viewport: "110x24" });
    await vd.click("qty");
    await vd.press("#");
    await vd.press("]");
    await vd.press("e");
    await vd.submit("42");
    await vd.click("city");
    await vd.press("|");
    await vd.submit("Rome");
    await vd.type("gd");
    await vd.expect({ text: "Dee", not: true });
    await vd.press("Control+S");
    await vd.submit(join(folder, "out.csv"));
    await vd.expect({ file: join(folder, "out.csv"), text: "Bob,Berlin,42" });
    await vd.type("gq");
    await vd.expect({ exit_code: 0 });
  },
  check(folder) {
    expect(readFileSync(join(folder, "out.csv"), "utf8").split(/\s+/)).toEqual([
      "name,city,qty",
      "Bob,Berlin,42",
      "Cyd,Paris,7",
      "Ada,Paris,3",
      "",
    ]);
  },
});
