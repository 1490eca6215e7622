import type { Rect } from "../../../core/model/node.ts";
import type { DbusConnection } from "./dbus.ts";

const PREFIX = "org.a11y.atspi.";
const PROPERTIES = "org.freedesktop.DBus.Properties";
export const ROOT = "/org/a11y/atspi/accessible/root";
/** GTK 3 puts what is not on the screen at the least 32-bit number. */
const FAR_AWAY = -(2 ** 30);

export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const inVariant = (variant: unknown): unknown => listIn(listIn(variant)[1])[0];

/** One object of a program on the accessibility bus. What it cannot answer comes back empty. */
export class Remote {
  constructor(
    private readonly connection: DbusConnection,
    readonly owner: string,
    readonly path: string,
  ) {}

  /** The last part of its path, which is unique in its process. */
  get name(): string {
    return this.path.slice(this.path.lastIndexOf("/") + 1);
  }

  get heardAt(): number {
    return this.connection.heardAt;
  }

  /** `method` is like `Text.GetText`. Gives the values of the reply. */
  async values(method: string, signature?: string, ...body: unknown[]): Promise<unknown[]> {
    const [face, member = ""] = method.split(".");
    return (await this.send(PREFIX + face, member, signature, body)) ?? [];
  }

  /** Gives the first value of the reply. */
  async call(method: string, signature?: string, ...body: unknown[]): Promise<unknown> {
    return (await this.values(method, signature, ...body))[0];
  }

  async get(property: string): Promise<unknown> {
    const [face, name] = property.split(".");
    return inVariant((await this.send(PROPERTIES, "Get", "ss", [PREFIX + face, name]))?.[0]);
  }

  async text(property: string): Promise<string> {
    return String((await this.get(property)) ?? "");
  }

  async number(property: string): Promise<number> {
    return Number((await this.get(property)) ?? 0);
  }

  async setValue(value: number): Promise<boolean> {
    return (await this.send(PROPERTIES, "Set", "ssv", [`${PREFIX}Value`, "CurrentValue", ["d", value]])) !== undefined;
  }

  /** The object that a reply names. */
  follow(reference: unknown): Remote | undefined {
    const [owner, path] = listIn(reference);
    if (typeof path !== "string" || path.endsWith("/null")) return undefined;
    // A web view's page is served by another process.
    return new Remote(this.connection, typeof owner === "string" && owner ? owner : this.owner, path);
  }

  async children(): Promise<Remote[]> {
    return (await this.content()).children;
  }

  /** Its children, and why there may be more. */
  async content(): Promise<{ children: Remote[]; unseen?: "unanswered" }> {
    const reply = await this.call("Accessible.GetChildren");
    const children = listIn(reply).flatMap((reference) => this.follow(reference) ?? []);
    // One that has gone has no children to miss.
    if (reply === undefined) return { children, unseen: (await this.number("Accessible.ChildCount")) > 0 ? "unanswered" : undefined };
    return { children };
  }

  async child(index: number): Promise<Remote | undefined> {
    return this.follow(await this.call("Accessible.GetChildAtIndex", "i", index));
  }

  async parent(): Promise<Remote | undefined> {
    return this.follow(await this.get("Accessible.Parent"));
  }

  async attribute(name: string): Promise<string | undefined> {
    const pair = listIn(await this.call("Accessible.GetAttributes")).find((each) => listIn(each)[0] === name);
    return pair === undefined ? undefined : String(listIn(pair)[1]);
  }

  async related(relation: number): Promise<Remote | undefined> {
    const found = listIn(await this.call("Accessible.GetRelationSet")).find((each) => listIn(each)[0] === relation);
    return this.follow(listIn(listIn(found)[1])[0]);
  }

  async extents(inWindow: boolean): Promise<Rect | undefined> {
    const [x, y = 0, width = 0, height = 0] = listIn(await this.call("Component.GetExtents", "u", Number(inWindow))).map(Number);
    return x === undefined || x < FAR_AWAY || y < FAR_AWAY || width < 0 || height < 0 ? undefined : { x, y, width, height };
  }

  /** Does the action with this name, where there is one. */
  async perform(name: RegExp): Promise<boolean> {
    const count = await this.number("Action.NActions");
    const names = await Promise.all(Array.from({ length: count }, (_, index) => this.call("Action.GetName", "i", index)));
    const index = names.findIndex((each) => name.test(String(each)));
    return index >= 0 && (await this.call("Action.DoAction", "i", index)) === true;
  }

  private send(face: string, member: string, signature: string | undefined, body: unknown[]): Promise<unknown[] | undefined> {
    return this.connection.call({ destination: this.owner, path: this.path, interface: face, member, signature, body });
  }
}
