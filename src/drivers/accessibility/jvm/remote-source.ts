import * as z from "zod";
import { type Accessible, accessibleSchema, type NativeAction, type Source, type WalkRequest } from "../engine/source.ts";

const elements = z.array(accessibleSchema);

export interface Channel {
  readonly heardAt: number;
  /** Every argument travels as text. */
  call(method: string, ...args: (string | number | boolean)[]): Promise<unknown>;
  close(): Promise<void>;
}

/** A source whose work is done in another process: by the agent, or by the Access Bridge's host. */
export class RemoteSource implements Source {
  constructor(
    private readonly channel: Channel,
    readonly inside: boolean,
  ) {}

  get heardAt(): number {
    return this.channel.heardAt;
  }

  async walk({ hidden, along }: WalkRequest): Promise<Accessible[]> {
    return elements.parse(await this.channel.call("walk", hidden, along !== undefined, ...(along ?? [])));
  }

  async items(key: string, offset: number, limit: number): Promise<Accessible[]> {
    return elements.parse(await this.channel.call("items", key, offset, limit));
  }

  async search(key: string, words: string[], limit: number): Promise<number[]> {
    return z.array(z.number()).parse(await this.channel.call("search", key, Math.min(limit, 1e9), ...words));
  }

  async text(key: string): Promise<string> {
    return z.string().parse(await this.channel.call("text", key));
  }

  async act(key: string, action: NativeAction, value = ""): Promise<boolean> {
    return (await this.channel.call("act", key, action, value)) === true;
  }

  async ping(): Promise<void> {
    await this.channel.call("ping");
  }

  close(): Promise<void> {
    return this.channel.close();
  }
}
