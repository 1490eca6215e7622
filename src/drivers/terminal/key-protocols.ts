import type { Terminal } from "@xterm/headless";

/** Which of the protocols for keys with modifiers a program has asked for. */
export class KeyProtocols {
  /** The level of xterm's modifyOtherKeys. */
  modifyOtherKeys = 0;
  /** kitty keeps a stack of flags for each screen. */
  private stacks = { normal: [0], alternate: [0] };

  constructor(private readonly terminal: Terminal) {
    const on = (prefix: string, final: string, handle: (numbers: number[]) => void): void =>
      void terminal.parser.registerCsiHandler({ prefix, final }, (parameters) => {
        handle(parameters.map(Number));
        return true;
      });
    on(">", "u", ([flags = 0]) => this.stack.push(flags) > 64 && this.stack.shift());
    on("<", "u", ([count]) => this.stack.splice(Math.max(0, this.stack.length - (count || 1))));
    on("=", "u", ([flags = 0, mode]) => {
      const before = this.stack.pop() ?? 0;
      this.stack.push(mode === 2 ? before | flags : mode === 3 ? before & ~flags : flags);
    });
    on("?", "u", () => terminal.input(`\x1b[?${this.kittyFlags}u`, false));
    on(">", "m", ([resource, level = 0]) => {
      if (!resource || resource === 4) this.modifyOtherKeys = level;
    });
    terminal.parser.registerEscHandler({ final: "c" }, () => {
      this.modifyOtherKeys = 0;
      this.stacks = { normal: [0], alternate: [0] };
      return false;
    });
  }

  get kittyFlags(): number {
    return this.stack.at(-1) ?? 0;
  }

  private get stack(): number[] {
    return this.stacks[this.terminal.buffer.active.type];
  }
}
