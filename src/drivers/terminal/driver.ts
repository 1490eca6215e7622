import { hostname } from "node:os";
import { PalpaError } from "../../core/errors.ts";
import type { Found, ShownText } from "../../core/model/blind-spots.ts";
import type { SeenInput, WindowControl } from "../../core/model/capabilities.ts";
import type { Capture, CaptureRequest, Delivery, Driver, Filter, Input, Reach, Tree } from "../../core/model/driver.ts";
import type { Chord } from "../../core/model/keys.ts";
import { centreOf, has, type Point, type UiNode } from "../../core/model/node.ts";
import { poll } from "../../core/waiting.ts";
import type { Size } from "./channel.ts";
import { bytesOf } from "./keys.ts";
import { mouseReports } from "./mouse.ts";
import { ROOT, Rows } from "./nodes.ts";
import { exitCodeIn } from "./panes.ts";
import { PersonAtTerminal } from "./person.ts";
import { pictureOf } from "./picture.ts";
import { PromptedShell } from "./shell.ts";
import type { Terminal } from "./terminal.ts";

export function checkSize({ width, height }: Size): void {
  if (width < 2 || width > 500 || height > 200)
    throw new PalpaError("bad_input", `A terminal's size is in cells, at most 500x200, and not ${width}x${height}. Write it like 120x40.`);
}

/** A program may turn the mouse off while it edits a field, and on again a moment after. */
const MOUSE_BACK_MS = 2000;

const endsLine = (chord: Chord): boolean =>
  "named" in chord
    ? chord.named === "Enter" && chord.modifiers.length === 0
    : chord.modifiers.join() === "Control" && "cdum".includes(chord.character);

export class TerminalDriver implements Driver {
  readonly readableAfterExit = true;
  readonly roles = ["window", "terminal", "text"];
  readonly doubleClickReach = 0.5;
  readonly pid: number;
  readonly shell: PromptedShell;
  private person: PersonAtTerminal | undefined;
  private hasTakenMouse = false;
  readonly windowControl: WindowControl = {
    apply: async (operation) => {
      if (operation.action !== "resize")
        throw new PalpaError("unsupported", `A terminal cannot ${operation.action}. It can only be resized: window resize 120x40.`);
      checkSize(operation);
      const { screen, channel } = this.terminal;
      if (!channel.mirrored) screen.terminal.resize(operation.width, operation.height);
      await channel.resize(operation);
      await screen.drawn();
      return this.window();
    },
  };

  constructor(
    private readonly terminal: Terminal,
    private readonly label: string,
    readonly launched: boolean,
    started?: string[],
    readonly route?: string,
    readonly end?: () => Promise<void>,
  ) {
    this.pid = terminal.channel.pid;
    this.shell = new PromptedShell(terminal, started);
  }

  async windows(): Promise<UiNode[]> {
    return [this.window()];
  }

  async tree({ root }: { root?: UiNode }): Promise<Tree> {
    const rows = await this.look();
    const own = root && root.role === "text" ? rows.at(root.key) : undefined;
    return { title: this.window().name, nodes: [own ?? { ...rows.root, children: rows.onScreen() }], blindSpots: [] };
  }

  async candidates(filter: Filter): Promise<Found> {
    return { nodes: await this.search(filter), blindSpots: [] };
  }

  private async search({ roles, words, scope, css, id, class: kind, limit }: Filter): Promise<UiNode[]> {
    if ((css ?? id ?? kind) !== undefined)
      throw new PalpaError("unsupported", 'A terminal has no CSS, ids or classes. Find its text: ~"error", or /^ok \\d+/.');
    const rows = await this.look();
    const { screen, echoes } = this.terminal;
    const found = scope ? [] : [this.window(), rows.root].filter(({ role }) => roles?.includes(role));
    if (roles && !roles.includes("text")) return found;
    const physical = echoes.blankedIn(screen.lines()).flatMap((line) => screen.rowsOf(line));
    const lines = scope?.some(({ role }) => role !== "text") === false ? new Set(scope.map(({ key }) => key.split(":")[0])) : undefined;
    // From the end, since the newest matter most where the limit cuts.
    const matches: UiNode[][] = [];
    let count = 0;
    for (const { row, text } of physical.reverse()) {
      const own = rows.matching(row, text, words).filter(({ key }) => !lines || lines.has(key.split(":")[0]));
      count += own.length;
      matches.push(own);
      if (count >= limit) break;
    }
    return [...found, ...matches.reverse().flat()];
  }

  async inspect(key: string): Promise<UiNode | undefined> {
    const rows = await this.look();
    return [this.window(), rows.root].find((node) => node.key === key) ?? rows.at(key);
  }

  spanOf({ key, role }: UiNode, from: number, to: number): Promise<UiNode | undefined> {
    const [row, start = 0] = key.split(/[:-]/);
    return this.inspect(role === "text" ? `${row}:${Number(start) + from}-${Number(start) + to}` : key);
  }

  async reach({ key }: UiNode, offset?: Point): Promise<Reach | undefined> {
    const node = await this.inspect(key);
    if (!node?.bounds) return undefined;
    if (has(node, "offscreen"))
      throw new PalpaError("hidden", "That text has scrolled off the screen, where a program cannot be pointed at it. Use read to see it.");
    return { node, point: offset ? { x: node.bounds.x + offset.x, y: node.bounds.y + offset.y } : centreOf(node.bounds) };
  }

  async input(input: Input, delivery: Delivery): Promise<void> {
    const { terminal } = this;
    if (input.kind === "focus") return;
    if (input.kind === "type") return terminal.type(input.text, delivery, input.asText);
    if (this.hasTakenMouse && terminal.screen.isAlternate && (input.kind === "pointer" || input.kind === "drag"))
      await poll(MOUSE_BACK_MS, () => this.takesMouse || undefined, { signal: delivery.signal, notifier: terminal.screen.notifier });
    await terminal.sendEach(() => {
      const pieces = [this.bytesFor(input)].flat();
      if (input.kind === "press") terminal.echoes.pressed(endsLine(input.chord));
      return pieces;
    }, delivery);
  }

  settle(capMs: number): Promise<boolean> {
    return this.terminal.settle(capMs);
  }

  async capture({ node, region }: CaptureRequest): Promise<Capture> {
    await this.look();
    const { cols: width, rows: height } = this.terminal.screen.terminal;
    const whole = node?.bounds ?? { x: 0, y: 0, width, height };
    const area = region ? { ...region, x: whole.x + region.x, y: whole.y + region.y } : whole;
    if (area.width > width || area.height > height)
      throw new PalpaError("bad_input", `A terminal's region is in cells, within ${width}x${height}.`);
    const picture = { format: "encoded", data: await pictureOf(this.terminal.screen, area) } as const;
    return { picture, area, label: `terminal ${JSON.stringify(this.window().name)}`, subject: "window", layout: await this.layoutOf() };
  }

  async layoutOf(): Promise<string> {
    const { screen } = this.terminal;
    return `${screen.terminal.cols}x${screen.terminal.rows} ${screen.buffer.type} ${screen.buffer.baseY + screen.rowShift()}`;
  }

  /** An expectation sees the screen, and what has scrolled off it since the last input. */
  async text(node: UiNode | undefined, purpose: "read" | "match"): Promise<ShownText> {
    const { screen, echoes, lastInputAt } = this.terminal;
    await screen.drawn();
    if (node?.role === "text") return { text: node.name, blindSpots: [] };
    const from =
      purpose === "match" && lastInputAt && !lastInputAt.isDisposed && !screen.isAlternate
        ? Math.min(lastInputAt.line, screen.buffer.baseY)
        : 0;
    const lines = purpose === "match" ? echoes.blankedIn(screen.lines(from)) : screen.lines();
    return { text: lines.map(({ text }) => text.trimEnd()).join("\n"), blindSpots: [] };
  }

  personInput(capMs: number): Promise<SeenInput[]> {
    this.person ??= new PersonAtTerminal(this.terminal, this.shell, async () => (await this.tree({})).nodes);
    return this.person.next(capMs);
  }

  lostLines(): number {
    return this.terminal.screen.lostLines();
  }

  async close(): Promise<void> {
    this.person?.close();
    await this.terminal.channel.close();
  }

  private get takesMouse(): boolean {
    return this.terminal.screen.terminal.modes.mouseTrackingMode !== "none";
  }

  private window(): UiNode {
    const { title, terminal } = this.terminal.screen;
    // A pane that has no title has the name of the machine.
    const name = title && title !== hostname() && exitCodeIn(title) === undefined ? title : this.label;
    return { key: "window", role: "window", name, states: ["active"], bounds: { x: 0, y: 0, width: terminal.cols, height: terminal.rows } };
  }

  private async look(): Promise<Rows> {
    const { screen } = this.terminal;
    await screen.drawn();
    this.hasTakenMouse ||= this.takesMouse;
    const { cols, rows } = screen.terminal;
    const props = { size: `${cols}x${rows}`, cursor: `${screen.buffer.cursorY + 1},${Math.min(screen.buffer.cursorX + 1, cols)}` };
    const states = this.terminal.asksForSecret ? (["focused", "password"] as const) : (["focused"] as const);
    return new Rows(screen, {
      key: ROOT,
      role: "terminal",
      textGrid: true,
      name: "",
      states: [...states],
      bounds: this.window().bounds,
      props,
    });
  }

  private bytesFor(input: Input): string | string[] {
    const { screen, channel } = this.terminal;
    const { applicationCursorKeysMode, mouseTrackingMode: tracking } = screen.terminal.modes;
    const { kittyFlags, modifyOtherKeys } = screen.keyProtocols;
    const keyModes = { applicationCursor: applicationCursorKeysMode, inTmux: channel.mirrored, kittyFlags, modifyOtherKeys };
    if (input.kind === "press") return bytesOf(input.chord, keyModes);
    if (input.kind !== "pointer" && input.kind !== "wheel" && input.kind !== "drag")
      throw new PalpaError("unsupported", `A terminal cannot ${input.kind}. Use type, press, submit or click.`);
    if (tracking === "none" && input.kind === "wheel" && screen.isAlternate)
      return bytesOf({ modifiers: [], named: input.dy < 0 ? "ArrowUp" : "ArrowDown" }, keyModes).repeat(Math.abs(input.dy));
    return mouseReports(input, screen);
  }
}
