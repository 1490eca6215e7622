import * as z from "zod";

/** All that palpa runs on a host that lists no `programs`. */
const UTILITIES = ["id", "uname", "date", "pidin", "slog2info", "journalctl", "tail", "ss"] as const;
export type Utility = (typeof UTILITIES)[number];

const word = z.string().regex(/^[\w.:%@[\]][\w.:%@[\]\\-]*$/, "write one word that does not start with -");
const file = z.string().regex(/^[^"\p{Cc}]+$/u, "write a path without quotes");
const remotePath = z.string().regex(/^\/\P{Cc}*$/u, "write a path that starts with /");
const utilities = Object.fromEntries(UTILITIES.map((name) => [name, remotePath.optional()])) as Record<Utility, z.ZodOptional<z.ZodString>>;

const program = z.strictObject({
  command: z.string().min(1).describe("The program and its arguments; no shell."),
  env: z.array(z.string().regex(/^[A-Za-z_]\w*=/, "write NAME=value")).default([]),
  cwd: remotePath.optional(),
});

export type HostProgram = z.output<typeof program>;

/** One entry under `hosts` in the config. */
export const hostProfile = z
  .strictObject({
    os: z.enum(["qnx", "linux"]),
    ssh: word.optional().describe("An alias from the SSH config, in place of `address`."),
    ssh_config: file.optional().describe("The SSH config that has the alias; the user's own by default."),
    address: word.optional(),
    port: z.int().min(1).max(65_535).optional(),
    user: word.optional(),
    key: file.optional().describe("The private key's file."),
    known_hosts: file.optional().describe("The file that has the host's key; the user's own by default."),
    read_roots: z.array(remotePath).default([]).describe("The folders that `read_file` may read."),
    utilities: z.strictObject(utilities).default({}).describe("The full paths of utilities that are not on the host's PATH."),
    programs: z
      .record(z.string(), program)
      .default({})
      .describe("The Qt programs that `open` may launch, by name. With none, the host is only read."),
    probe: file.optional().describe("The folder of a Qt probe that was built for this host, where none of the package fits."),
    allow_root: z.boolean().default(false),
    multiplex: z.boolean().default(true).describe("Keep one connection for all commands, where the SSH client can."),
    timeout_ms: z.int().min(100).max(45_000).default(15_000).describe("How long one command or read may take."),
  })
  .refine(({ ssh, address }) => (ssh === undefined) !== (address === undefined), "give either ssh or address");

export type HostProfile = z.output<typeof hostProfile>;
