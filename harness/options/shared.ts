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
  problem: text("name", "a problem's name, or its .ts or .js module"),
  config: text("file", `the config (default: ${DEFAULT_CONFIG}, if any)`),
  results: text("folder", `where runs are kept (default: ${DEFAULT_RESULTS})`),
};

export const scale = choice("scale", SCALES, "how seeds are added up (default: the config's)");

/** For commands that compare runs, or that take `best`. */
export const STORED_RUNS = { scale, ...PLACE };

export const jobs = inTable(
  "run",
  count("cases at once (default: one for each physical core)", 1, MAX_JOBS),
);

/** Every function takes these, so that one object can say for all of them where the contest is. */
export const COMMON = {
  ...STORED_RUNS,
  jobs,
  onWarning: callback<(text: string) => void>("is told of anything doubtful that stops nothing"),
};

export const queue: Option<string> = {
  ...text("url", "run the cases on the workers of this Redis server"),
  conflicts: ["jobs"],
};

export const hosts: Option<string> = {
  ...text("a,b", "also run on these machines, as ssh knows them; a=8 gives one 8 jobs"),
  conflicts: ["queue"],
};

export const signal: Option<AbortSignal> = {
  help: "stops the work",
  schema: z.instanceof(AbortSignal, { error: "expected an AbortSignal" }),
};

export const runs = texts("run", "runs by their names");
export const objective = choice("objective", ["max", "min"], "whether higher or lower is better");
export const force = toggle("replace a file even if seedbed did not write it");
export const failFast = toggle("stop at the first failure");
export const where = text("condition", 'only the seeds whose metrics meet it: "n>=8 and m<50"');
export const givenSeeds = text(
  "seeds",
  "7, 0-99, 1,5,10-19, names of inputs, @seeds.txt or failed:RUN",
);

export const by: Option<string> = {
  ...text("metric", "also for each value, or quarter, of a metric; n,m for two"),
  parse: (typed, before) => (before === undefined ? typed : `${before},${typed}`),
};

const seed = z.union([z.string(), z.number(), z.bigint()]);
export const seeds = inTable(
  "run",
  givenSeeds,
  z.union([seed, z.array(seed)], 'expected seeds, such as "0-99"').transform(String),
);

export const LIMITS = {
  timeLimitMs: inTable("run", duration("for one case: 500ms, 2.5s")),
  memoryLimitMb: inTable("run", size("for one case: 256MB, 1GB")),
  stackLimitMb: inTable("run", size("for one case (default: the memory limit)")),
  outputLimitMb: inTable("run", size("for one case (default: 128MB)")),
  steps: inTable("run", count("a step budget in place of time: repeatable")),
};

const slowdown: Option<number> = {
  help: "act as a machine that takes this many times as long: 1.2, 10, 0.1",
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
    choice("clock", ["fair", "wall"], "fair (default) leaves out waiting for a core"),
  ),
  slowdown,
  note: inTable("run", text("text", "a remark that is kept with the run")),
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

export const apply = toggle("write a tuning's confirmed winner into the source or the config");

/** How a program learns how a sweep or a tuning has ended. */
export const STUDY_END = {
  onEnd: callback<(study: Study) => void>("is called when its cases have ended, before `apply`"),
  onApplied: callback<(applied: Applied) => void>("is told what `apply` has changed"),
};

/** The flags that only change what the command line prints, or how it exits. */
export const PRINTING = {
  json: { ...toggle("print JSON"), conflicts: ["csv"] },
  csv: toggle("print CSV"),
  markdown: { ...toggle("print a table for a write-up"), conflicts: ["json", "csv"] },
  verbose: toggle("also print the details"),
  live: toggle("stream the first case's log to stderr"),
  strict: toggle("exit with 1 if any verdict is not OK"),
  cases: { ...toggle("add a row for each case"), conflicts: ["seed"] },
  last: count("how many of the newest runs to list (default: 20)"),
  log: toggle("also print all that the solver and the checks wrote"),
};

export type CommonOptions = OptionValues<typeof COMMON>;
export type NewRunOptions = OptionValues<typeof COMMON & typeof NEW_RUNS & typeof PROGRESS>;
export type Printing = OptionValues<typeof PRINTING>;
