/** The options that several commands take. */

import * as z from "zod";
import type { Applied } from "../model/applied.ts";
import { DEFAULT_CONFIG, DEFAULT_RESULTS, MAX_JOBS } from "../model/defaults.ts";
import type { ProgressOptions } from "../model/progress-options.ts";
import { SCALES } from "../model/scale.ts";
import type { Study } from "../model/study.ts";
import { parseSlowdown } from "../model/units.ts";
import { parsed } from "../model/validate.ts";
import type { Option, OptionValues } from "./option.ts";
import { callback, choice, count, duration, inTable, size, text, texts, toggle } from "./option.ts";

export const PLACE = {
  problem: text("problem", "a problem's name, or its .ts or .js file"),
  config: text("file", `the config (default: ${DEFAULT_CONFIG})`),
  results: text("folder", `where runs are kept (default: ${DEFAULT_RESULTS})`),
};

export const scale = choice("scale", SCALES, "how cases are added up, in place of the config's");

/** For commands that compare runs. */
export const STORED_RUNS = { scale, ...PLACE };

/** For commands that compare nothing. There the scale only says which run is the best. */
export const NAMED_RUNS = { scale: { ...scale, hidden: true as const }, ...PLACE };

export const jobs = inTable(
  "run",
  count("cases at once (default: one for each core)", 1, MAX_JOBS),
);

/** Every function takes these, so that one object can say for all of them where the contest is. */
export const COMMON = {
  ...STORED_RUNS,
  jobs,
  onWarning: callback<(text: string) => void>("is told of anything doubtful that stops nothing"),
};

export const queue: Option<string> = {
  ...text("url", "run on the workers of this Redis server"),
  conflicts: ["jobs"],
};

export const hosts: Option<string> = {
  ...text("a,b", "also run on these ssh hosts; a=8 means 8 jobs on a"),
  conflicts: ["queue"],
};

export const signal: Option<AbortSignal> = {
  help: "stops the work",
  schema: z.instanceof(AbortSignal, { error: "expected an AbortSignal" }),
};

export const RUN_NAMES = "an id, the start of one, last, last~1 or best";
export const runs = texts("run", RUN_NAMES);
export const objective = choice("objective", ["max", "min"], "whether higher or lower is better");
export const force = toggle("replace a file even if seedbed did not write it");
export const failFast = toggle("stop at the first failure");
export const where = text("condition", 'only some inputs: "n>=8 and m<50"');
export const givenSeeds = text("seeds", "0-99, 1,5,7, @seeds.txt or failed:RUN");

export const by: Option<string> = {
  ...text("metric", "split the inputs by a metric: n, or n,m"),
  parse: (typed, before) => (before === undefined ? typed : `${before},${typed}`),
};

const seed = z.union([z.string(), z.number(), z.bigint()]);
export const seeds = inTable(
  "run",
  givenSeeds,
  z.union([seed, z.array(seed)], 'expected seeds, such as "0-99"').transform(String),
);

export const LIMITS = {
  timeLimitMs: inTable("run", duration("such as 500ms or 2.5s")),
  memoryLimitMb: inTable("run", size("such as 256MB or 1GB")),
  stackLimitMb: inTable("run", size("default: the memory limit")),
  outputLimitMb: inTable("run", size("default: 128MB")),
  steps: inTable("run", count("count steps, not time, so that results repeat")),
};

const slowdown: Option<number> = {
  help: "act as a slower (1.2) or faster (0.5) machine",
  value: "factor",
  schema: parsed(parseSlowdown),
  parse: parseSlowdown,
};

/** The flags of `run`, `watch`, `sweep` and `tune`. */
export const NEW_RUNS = {
  seeds,
  where: inTable("run", where),
  ...LIMITS,
  clock: inTable(
    "run",
    choice("clock", ["fair", "wall"], "fair, the default, does not count waiting for a core"),
  ),
  slowdown,
  note: inTable("run", text("text", "a remark to show with the run")),
  jobs,
  queue,
  hosts,
  ...STORED_RUNS,
};

type Progress = Required<ProgressOptions>;

/** How a program follows and stops the cases. */
export const PROGRESS = {
  signal,
  failFast,
  onStart: callback<Progress["onStart"]>("is called before the first case"),
  onCase: callback<Progress["onCase"]>("is called when a case is stored"),
  onLog: callback<Progress["onLog"]>("receives the first case's log"),
};

export const apply = toggle("write a tuning's winner into the source or config");

/** How a program learns how a sweep or a tuning has ended. */
export const STUDY_END = {
  onEnd: callback<(study: Study) => void>("is called when its cases have ended, before `apply`"),
  onApplied: callback<(applied: Applied) => void>("is told what `apply` has changed"),
};

/** The flags that only change what the command line prints, or how it exits. */
export const PRINTING = {
  json: { ...toggle("print JSON"), conflicts: ["csv"] },
  csv: toggle("print CSV"),
  markdown: { ...toggle("print a Markdown table"), conflicts: ["json", "csv"] },
  verbose: toggle("also print the details"),
  live: toggle("show the first case's stderr as it runs"),
  strict: toggle("exit with 1 if any case fails"),
  cases: { ...toggle("add a row for each case"), conflicts: ["seed"] },
  last: count("how many runs to list (default: 20)"),
  log: toggle("also print the whole log"),
};

export type CommonOptions = OptionValues<typeof COMMON>;
export type NewRunOptions = OptionValues<typeof COMMON & typeof NEW_RUNS & typeof PROGRESS>;
export type Printing = OptionValues<typeof PRINTING>;
