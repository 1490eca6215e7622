// Each question to a board costs a round trip, so what the core will ask next is sent with the request before it.

import type { Delivery, DragRoute, Input, NextLook, Reach } from "../../../core/model/driver.ts";
import type { Point, UiNode } from "../../../core/model/node.ts";
import type { RemoteProcess } from "../../../platform/machine/machine.ts";
import { ProbeConnection } from "../connection.ts";
import { QtDriver } from "../driver.ts";
import { findArguments, type Greeting } from "../wire.ts";

type ProbeRequest = [method: string, args: object];

const INPUTS = ["pointer", "wheel", "keys", "fill", "native"];
/** A drag or a touch comes in phases. */
const endsInput = (method: string, args: object): boolean =>
  INPUTS.includes(method) || ["release", "whole"].includes(Reflect.get(args, "phase"));

function looksOf(next: NextLook | undefined, reached?: UiNode): ProbeRequest[] {
  const { keys = [], tree, searches, reach } = next ?? {};
  const looks = keys.map((key): ProbeRequest => ["inspect", { keys: [key] }]);
  if (tree) looks.push(["tree", tree]);
  for (const filter of (reached && searches?.(reached)) ?? []) looks.push(["find", findArguments(filter)]);
  if (reach) looks.push(["reach", reach]);
  return looks;
}

export class PipelinedConnection extends ProbeConnection {
  private readonly early = new Map<string, Promise<unknown>>();
  private plan: { leads(method: string, args: object): boolean; followers: ProbeRequest[] } | undefined;
  private requests = 0;

  /** During the work, the followers are sent behind each request that `leads`. */
  async sendingAhead<T>(leads: (method: string, args: object) => boolean, followers: ProbeRequest[], work: () => Promise<T>): Promise<T> {
    const outer = this.plan;
    this.plan = { leads, followers };
    try {
      return await work();
    } finally {
      this.plan = outer;
    }
  }

  protected override async request(method: string, args: object): Promise<unknown> {
    const [key, number] = [JSON.stringify([method, args]), ++this.requests];
    try {
      const early = this.early.get(key);
      if (early) return await early;
      this.early.clear();
      const answer = super.request(method, args);
      for (const follower of this.plan?.leads(method, args) ? this.plan.followers : []) {
        const coming = super.request(...follower, true);
        // It may never be asked for.
        coming.catch(() => {});
        this.early.set(JSON.stringify(follower), coming);
      }
      return await answer;
    } finally {
      // They are as good as new only if the core goes on at once.
      process.nextTick(() => number === this.requests && this.early.clear());
    }
  }
}

export class BoardDriver extends QtDriver {
  constructor(
    private readonly connection: PipelinedConnection,
    { pid: _, ...greeting }: Greeting,
    readonly remote: RemoteProcess,
    cwd: string,
    stop: () => Promise<void>,
  ) {
    super(connection, { ...greeting, route: `${remote.host} over SSH` }, cwd, stop);
  }

  override reach(node: UiNode, offset?: Point, next?: NextLook): Promise<Reach | undefined> {
    return this.connection.sendingAhead(
      (method) => method === "reach",
      looksOf(next, node),
      () => super.reach(node, offset),
    );
  }

  override input(input: Input, delivery: Delivery): Promise<void> {
    const { settle } = delivery;
    const followers: ProbeRequest[] = settle ? [["settle", { capMs: settle.capMs }], ...looksOf(settle.next)] : [];
    const planned = input.kind === "drag" ? { ...input, route: this.lookingAhead(input.route) } : input;
    return this.connection.sendingAhead(endsInput, followers, () => super.input(planned, delivery));
  }

  private lookingAhead(route: DragRoute): DragRoute {
    return (moveTo) =>
      route((point, next) =>
        this.connection.sendingAhead(
          (method) => method === "drag",
          looksOf(next),
          () => moveTo(point),
        ),
      );
  }
}
