import * as z from "zod";
import type { ObjectAccess, ObjectValue } from "../../core/model/capabilities.ts";
import type { UiNode } from "../../core/model/node.ts";
import type { ProbeConnection } from "./connection.ts";
import { findSource } from "./source.ts";
import { listing } from "./wire.ts";

const json = z.json();
type Json = z.output<typeof json>;

function mapFields<From, To>(fields: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, change(value)]));
}

const isNode = (value: ObjectValue): value is { $node: UiNode } => typeof value === "object" && value !== null && "$node" in value;

function toWire(value: ObjectValue): Json {
  if (typeof value !== "object" || value === null) return value;
  if (isNode(value)) return { $key: value.$node.key };
  return Array.isArray(value) ? value.map(toWire) : mapFields(value, toWire);
}

function fromWire(value: Json, nodeOf: (key: string) => ObjectValue): ObjectValue {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((each) => fromWire(each, nodeOf));
  return typeof value.$key === "string" ? nodeOf(value.$key) : mapFields(value, (each) => fromWire(each, nodeOf));
}

/** `near` are the folders to look for sources from, where the caller names none. */
export function objectAccess(probe: ProbeConnection, near: string[]): ObjectAccess {
  /** Gives the function that puts nodes in place of the keys in these values. */
  const resolverOf = async (values: Json): Promise<(value: Json) => ObjectValue> => {
    const keys: string[] = [];
    fromWire(values, (key) => keys.push(key));
    const nodes = new Map(
      (keys.length > 0 ? await probe.ask("inspect", { keys }, listing) : []).map((node) => [node.key, { $node: node }]),
    );
    return (value) => fromWire(value, (key) => nodes.get(key) ?? null);
  };
  const resultOf = async (method: string, args: object): Promise<ObjectValue> => {
    const value = await probe.ask(method, args, json);
    return (await resolverOf(value))(value);
  };
  return {
    async props({ key }) {
      const props = await probe.ask("props", { key }, z.record(z.string(), json));
      return mapFields(props, await resolverOf(props));
    },
    methods: ({ key }) => probe.ask("methods", { key }, z.array(z.string())),
    source: async ({ key }, folder, checkReadable) =>
      findSource(
        await probe.ask("origin", { key }, z.object({ location: z.string(), names: z.array(z.string()) })),
        folder,
        near,
        checkReadable,
      ),
    set: ({ key }, name, value) => resultOf("set", { key, name, value }),
    call: ({ key }, name, args) => resultOf("call", { key, name, args: args.map(toWire) }),
    script: (node, source) => resultOf("script", { key: node?.key, source }),
  };
}
