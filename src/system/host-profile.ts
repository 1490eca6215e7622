import { z } from "zod";

/** One entry under `hosts` in the config. */
export const hostProfile = z.strictObject({
  os: z.enum(["qnx", "linux"]),
  ssh: z.string().optional(),
  address: z.string().optional(),
  port: z.int().min(1).max(65_535).optional(),
  user: z.string().optional(),
  key: z.string().optional(),
  known_hosts: z.string().optional(),
  read_roots: z.array(z.string()).default([]),
  utilities: z.record(z.string(), z.string()).default({}),
  allow_root: z.boolean().default(false),
});
