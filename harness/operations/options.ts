/** Checks the options of the library's functions. An option means the same in all of them. */

import * as z from "zod";
import { MAX_JOBS, NO_MEMORY_LIMIT_MB, NO_TIME_LIMIT_MS } from "../model/defaults.ts";
import { UsageError } from "../model/errors.ts";
import { SCALES } from "../model/scale.ts";
import { parseCount, parseSlowdown } from "../model/units.ts";
import { unknownName } from "../model/unknown-name.ts";
import { check, parsed } from "../model/validate.ts";

const text = z.string("expected text");
const texts = z.array(text, "expected a list of texts");
const flag = z.boolean();
const callback = z.custom((value) => typeof value === "function", "expected a function");
const upTo = (most: number, unit: string): z.ZodType => {
  const message = `expected a number of ${unit} above 0, up to ${most}`;
  return z.number(message).positive(message).max(most, message);
};
const whole = (least: number): z.ZodType => {
  const message = `expected a whole number of at least ${least}`;
  return z.int(message).min(least, message);
};
const SHARE = "expected a share from 0 up to 1, such as 0.05";
const share = z.number(SHARE).min(0, SHARE).lt(1, SHARE);
const duration = upTo(NO_TIME_LIMIT_MS, "milliseconds");
const size = upTo(NO_MEMORY_LIMIT_MB, "megabytes");
const oneOf = (kind: string, names: readonly string[]): z.ZodType =>
  z.enum(names, { error: ({ input }) => unknownName(kind, String(input), names) });

const OPTIONS: Record<string, z.ZodType> = {
  all: flag,
  budget: z.union(
    [z.object({ cases: whole(1) }), z.object({ ms: duration })],
    "expected { cases: N } or { ms: N }",
  ),
  by: text,
  check: flag,
  colour: flag,
  config: text,
  draw: flag,
  dryRun: flag,
  failFast: flag,
  failureRate: share,
  force: flag,
  from: text,
  grid: texts,
  input: text,
  jobs: parsed((value) => parseCount(value, MAX_JOBS)),
  keep: whole(0),
  known: z.array(z.unknown(), "expected a list of runs"),

  log: flag,
  margin: share,
  memoryLimitMb: size,
  metrics: flag,
  name: text,
  note: text,
  objective: oneOf("objective", ["max", "min"]),
  onCase: callback,
  onChange: callback,
  onChoice: callback,
  onError: callback,

  onLog: callback,
  onMessage: callback,
  onProfile: callback,
  onQuestion: callback,
  onRun: callback,
  onStart: callback,
  onWarning: callback,
  out: text,
  output: text,
  outputLimitMb: size,
  paths: texts,
  port: z.int("expected a port from 0 to 65535").min(0).max(65_535),
  problem: text,
  profilesPrograms: flag,
  queue: text,
  quiet: flag,
  results: text,
  reuse: flag,
  run: text,
  runs: texts,
  scale: oneOf("scale", SCALES),
  seed: text,
  seeds: text,
  signal: z.instanceof(AbortSignal, { error: "expected an AbortSignal" }),
  slowdown: parsed(parseSlowdown),
  solver: text,
  solvers: texts,
  space: texts,
  stackLimitMb: size,
  statement: text,
  steps: whole(1),
  template: text,
  timeLimitMs: duration,
  timeLimitsMs: z.array(duration, "expected a list of times").min(1, "is empty"),
  tolerance: share,
  tuning: text,
  undo: flag,
  untilDecided: flag,
  where: text,
  worst: whole(1),
};

/**
 * Returns the options without those that are null. A wrong value is a `UsageError`. An unknown
 * option gets only a warning, because the first release accepted it.
 */
export function checkOptions<Options extends object>(
  options: Options,
  required: readonly (keyof Options & string)[] = [],
): Options {
  if (typeof options !== "object" || options === null || Array.isArray(options))
    throw new UsageError("expected an object of options");
  const given = Object.entries(options).filter(([, value]) => value != null);
  const unknown = given.filter(([name]) => !Object.hasOwn(OPTIONS, name));
  for (const [name, value] of given)
    if (Object.hasOwn(OPTIONS, name)) check(name, value, OPTIONS[name]);
  const checked = Object.fromEntries(given) as Options & { onWarning?(text: string): void };
  const missing = required.find((name) => !(name in checked));
  if (missing !== undefined) throw new UsageError(`the option ${missing} is missing`);
  // A misspelt option is a fault of the calling program, so it is reported even if nobody listens.
  const warn = checked.onWarning ?? ((text: string): void => process.emitWarning(text));
  for (const [name] of unknown)
    warn(
      `${
        unknownName(
          "option",
          name,
          Object.keys(OPTIONS).filter((known) => known !== "seed"),
        ).split(" Valid:")[0]
      } It is ignored.`,
    );
  return checked;
}
