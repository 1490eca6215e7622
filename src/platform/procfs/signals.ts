/** By their numbers on Linux, from 1. Node's own table is that of the system on which it runs. */
const NAMES =
  "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

export function linuxSignal(number: number): string {
  const name = NAMES.split(" ")[number - 1];
  return name ? `SIG${name}` : `signal ${number}`;
}
