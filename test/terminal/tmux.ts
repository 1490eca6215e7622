import { execFileSync } from "node:child_process";

export const tmux = (...args) => execFileSync("tmux", args, { encoding: "utf8" }).trim();

/** Ends this test file's own server. The new session is there so that it does not fail where none runs. */
export const endTmuxServer = () => tmux("new-session", "-d", ";", "kill-server");
