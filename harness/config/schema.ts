import { z } from "zod";
import { MAX_JOBS } from "./defaults.ts";
import { parsed, table } from "./toml.ts";
import { parseCount, parseDuration, parseSize } from "./units.ts";

const params = z.record(
  z.string(),
  z.union([z.number(), z.boolean(), z.string()], "expected a number, true, false or text"),
);

const seed = z.union([z.string(), z.number(), z.bigint()]);
const seeds = z
  .union([seed, z.array(seed)], 'expected seeds, such as "0-99"')
  .transform((value) => String(value));

const problem = table({
  name: z.string().min(1, "is empty"),
});

const run = table({
  solvers: z.array(z.string()).optional(),
  seeds: seeds.optional(),
  time_limit: parsed(parseDuration).optional(),
  memory_limit: parsed(parseSize).optional(),
  output_limit: parsed(parseSize).optional(),
  steps: parsed(parseCount).optional(),
  jobs: parsed((text) => parseCount(text, MAX_JOBS)).optional(),
  note: z.string().optional(),
});

const solver = table({
  use: z.string().optional(),
  params: params.optional(),
});

export const configSchema = table({
  problem: problem.optional(),
  run: run.optional(),
  solvers: z.record(z.string(), solver).optional(),
});

export type ConfigFile = z.infer<typeof configSchema>;
export type SolverEntry = z.infer<typeof solver>;
