// The code that makes each shell tell where a command's output starts and ends, and its exit code, in sequences that show nothing.
import { basename } from "node:path";

export const OSC = 7770;
export const MEND_KEY = `\x1b[${OSC}~`;
/** Followed by the shell's pid and the exit code, or by one of the words `start`, `end` and `more`. */
const TELL = String.raw`printf '\033]${OSC};%s;%s\007'`;

/**
 * Each may run twice in one shell, and leaves `$?` to the prompt's own code.
 * A prompt theme may replace a hook. `MEND_KEY` in bash, and SIGURG in zsh, then put it back and tell the exit code that was missed.
 */
const inPrompts = (open: string, close: string): string =>
  `case $PS1 in *${OSC}*) ;; *) PS1=${open}$(${TELL} '$$' '$?')${close}$PS1;; esac; case $PS2 in *${OSC}*) ;; *) PS2=${open}$(${TELL} more)${close}$PS2;; esac`;
const HOOKS = {
  bash: [
    `__palpa() { local s=$?; ${TELL} $$ $s; [[ $PS0 = *${OSC}* ]] || PS0+=$(${TELL} start); return $s; }`,
    `__palpa_mend() { local s=$?; [[ \${PROMPT_COMMAND[*]} = *__palpa\\;* ]] || { PROMPT_COMMAND="__palpa;\${PROMPT_COMMAND:-:}"; [ -n "$1" ] || { (exit $s); __palpa; }; }; return $s; }`,
    `__palpa_mend quietly; PROMPT_COMMAND[99]=__palpa_mend; bind -m emacs -x '"\\e[${OSC}~":__palpa_mend' 2>&-; bind -m vi-insert -x '"\\e[${OSC}~":__palpa_mend' 2>&-; history -d -1 2>&-`,
  ].join("; "),
  // zsh draws its mark for a missing line break before any hook runs, so that mark tells the end.
  zsh: [
    `__palpa() { local s=$?; ${TELL} $$ $s; return $s }`,
    `__palpa0() { [[ $PROMPT_EOL_MARK = *${OSC}* ]] || PROMPT_EOL_MARK="%{$(${TELL} end)%}\${PROMPT_EOL_MARK-%B%S%#%s%b}"; ${TELL} start }`,
    `__palpa_hook() { precmd_functions=(__palpa \${precmd_functions:#__palpa}); preexec_functions=(\${preexec_functions:#__palpa0} __palpa0) }`,
    `__palpa_mend() { local s=$?; (( \${precmd_functions[(I)__palpa]} )) || ${TELL} $$ $s; __palpa_hook }`,
    "trap __palpa_mend URG; __palpa_hook",
  ].join("; "),
  fish: [
    `function __palpa -e fish_postexec; ${TELL} $fish_pid $status; end`,
    `function __palpa0 -e fish_preexec; ${TELL} start; end`,
    `function __palpa1 -e fish_posterror; ${TELL} $fish_pid 123; commandline -r ''; end`,
  ].join("; "),
  dash: inPrompts("", ""),
  ash: inPrompts("'\\['", "'\\]'"),
};

export type ShellName = keyof typeof HOOKS;
export const hookOf = (name: ShellName): string => HOOKS[name];
/** Tells the exit code that a replaced prompt did not. */
export const TELL_LAST = `${TELL} $$ $?; `;
const isShellName = (name: string): name is ShellName => Object.hasOwn(HOOKS, name);

/** The shell's name, where the command starts one that prompts. `binary` is what `sh` really is. */
export function interactiveShell(command: string[], binary = ""): ShellName | undefined {
  const [program = "", ...args] = basename(command[0] ?? "") === "busybox" ? command.slice(1) : command;
  const real = basename(binary).replace("busybox", "ash");
  const name = basename(program) === "sh" ? (isShellName(real) ? real : "dash") : basename(program);
  const runsScript = args.some(
    (arg, at) =>
      /^-\w*c|^--command/.test(arg) ||
      (!/^[-+]/.test(arg) && !/^(--rcfile|--init-file|--init-command|-C|[-+][oO])$/.test(args[at - 1] ?? "")),
  );
  return isShellName(name) && !runsScript ? name : undefined;
}

/** The text as arguments of `printf %b`, none of which holds a tab or a line break. */
function escapedPieces(text: string, quote: (piece: string) => string): string[] {
  const escapes: Record<string, string> = { "\\": "\\\\", "\t": "\\t", "\n": "\\n" };
  return (text.match(/.{1,150}/gsu) ?? []).map((piece) => `'${quote(piece.replace(/[\\\t\n]/g, (each) => escapes[each] ?? each))}'`);
}

/** What to type so that the shell runs this text as one command. `editsKeys` is a line editor that takes no paste. */
export function commandLine(name: ShellName, text: string, { editsKeys, room }: { editsKeys: boolean; room: number }): string {
  // fish drops a tab even from a paste, and the others complete at one.
  if (name === "fish" && text.includes("\t"))
    return `eval (printf %b ${escapedPieces(text, (piece) => piece.replace(/[\\']/g, "\\$&")).join(" ")} | string collect)`;
  // busybox drops what goes past its buffer, and breaks its echo into lines of its own, so the output's start has to be told.
  if (editsKeys && (text.includes("\t") || (name === "ash" && Buffer.byteLength(text) >= room - 2))) {
    const pieces = escapedPieces(text, (piece) => piece.replaceAll("'", "'\\''"));
    return `${TELL} start; eval "$(printf %b ${pieces.join("\\\n")})"`;
  }
  if (!text.includes("\n")) return text;
  return name === "fish" ? `begin; ${text}\nend` : `{ ${text}\n}`;
}
