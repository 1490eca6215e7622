// Written for these tests, in the shapes that QNX prints.

export const row = (pid: number, tid: number, name: string, priority: string, state: string, blocked = "") =>
  `${String(pid).padStart(8)} ${String(tid).padStart(3)} ${name.padEnd(28)} ${priority.padStart(4)} ${state.padEnd(14)} ${blocked.padEnd(28)}`;

export const HEADER = "     pid tid name                         prio STATE          Blocked";

export const HEALTHY = [
  row(1, 1, "/proc/boot/procnto-smp-instr", "0f", "READY"),
  row(1, 2, "/proc/boot/procnto-smp-instr", "255i", "INTR"),
  row(1, 5, "/proc/boot/procnto-smp-instr", "10r", "???"),
  row(1, 6, "/proc/boot/procnto-smp-instr", "10r", "REPLY", "1"),
  row(1, 7, "/proc/boot/procnto-smp-instr", "10r", "REPLY", "8200"),
  row(8200, 1, "proc/boot/devb-sdmmc", "21r", "REPLY", "1"),
  row(8201, 1, "sbin/canbus", "15o", "RECEIVE", "8202"),
  row(8201, 2, "sbin/canbus", "15r", "SEM", "3a10f"),
  row(8202, 1, "bin/gauge", "10s", "REPLY", "8201"),
  row(8202, 2, "bin/gauge", "10r", "CONDVAR", "(0x51c0de00)"),
  row(123456789, 1, "proc/boot/pidin", "10r", "REPLY", "1"),
];

export const SEND_SEND = [
  row(9001, 1, "opt/radio", "10r", "SEND", "9002"),
  row(9002, 1, "opt/mixer", "10r", "SEND", "9001"),
  row(9003, 1, "opt/panel", "10r", "SEND", "9002"),
];

export const INFO = `CPU:AARCH64 Release:8.0.0  FreeMem:1536MB/2GB BootTime:Jan 01 00:00:00 GMT 1970
Processes: 24, Threads: 130
Processor1: 1091555459 Cortex-A72 0MHz FPU
Processor2: 1091555459 Cortex-A72 0MHz FPU`;

export const SLOG = `100.250                 canbus.8201                 main    2      0  3  bus off
100.900                  gauge.8202..1             slog*    1     17  5  needle at 40
   and rising
400.000                  gauge.8202..1             slog*    1      0  2  needle stuck
`;
