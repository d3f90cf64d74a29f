/** The schema of each command. The library's types and checks, the flags, the help and the config's tables are made from it. */

import * as z from "zod";
import type { OnQuestion } from "../model/contest-rules.ts";
import type { UsageError } from "../model/errors.ts";
import type { SavedProfile } from "../model/profile.ts";
import { SITE_CHOICES } from "../model/sites/site.ts";
import type { Budget } from "../model/study.ts";
import { parseBudget, parseDuration, parseSlowdown } from "../model/units.ts";
import { parsed, writtenParamValue } from "../model/validate.ts";
import type { WatchedRun } from "../statistics/review.ts";
import type { Option, Options, OptionValues } from "./option.ts";
import {
  callback,
  choice,
  count,
  duration,
  inTable,
  MILLISECONDS,
  required,
  share,
  size,
  text,
  texts,
  toggle,
} from "./option.ts";
import type { COMMON, Printing } from "./shared.ts";
import {
  apply,
  by,
  failFast,
  force,
  givenSeeds,
  hosts,
  jobs,
  LIMITS,
  NEW_RUNS,
  objective,
  PLACE,
  PROGRESS,
  queue,
  runs,
  STORED_RUNS,
  STUDY_END,
  scale,
  seeds,
  signal,
  where,
} from "./shared.ts";

export interface Command {
  summary: string;
  /** The words after the command's name, in their order. */
  words: Options;
  flags: Options;
  /** Options that only the library has, beside `COMMON`. */
  forPrograms: Options;
  printing: readonly (keyof Printing)[];
  /**
   * Work on stored runs takes from the config only which problem it is, and how that is scored. That is
   * `optional`. With it, and with `wanted`, a config that cannot be read gives a warning, and not an error.
   */
  config: "required" | "wanted" | "optional" | "none";
}

export type OptionsIn<Own extends Command> = Own["words"] & Own["flags"] & Own["forPrograms"];
export type ValuesOf<Own extends Command> = OptionValues<typeof COMMON & OptionsIn<Own>>;

const FORMATS = ["json", "csv"] as const;
const MAX_PORT = 65_535;

const solver = text("solver", "by default the config's one solver");
const solvers = texts("solver", "such as beam:width=200, a module's path, or a run");
const run = required(text("run", "a run by its name"));
const seed = required(text("seed", "one of its seeds"));
const margin = share(
  "the part of the time limit that must be left free (for a sweep, 5% by default)",
);

function outFile(example: string): Option<string> {
  return { ...text("file", `the file to write, such as ${example}`), requiredFlag: true };
}

/** A config's table of parameters, as the words `name=values` of the command line. */
function settings(values: z.ZodType): z.ZodType<readonly string[]> {
  return z
    .record(z.string(), values)
    .transform((table) => Object.entries(table).map(([name, own]) => `${name}=${own}`));
}

const timeLimitsMs: Option<readonly number[]> = {
  help: "the columns: 250ms,1s,3s",
  value: "times",
  schema: z.array(MILLISECONDS, "expected a list of times").min(1, "is empty"),
  parse: (typed) => typed.split(",").map(parseDuration),
  conflicts: ["timeLimit"],
};

const slowdowns: Option<readonly number[]> = {
  help: "columns for slower and faster machines: 4,1,0.25",
  value: "factors",
  schema: z.array(parsed(parseSlowdown), "expected a list of factors").min(1, "is empty"),
  parse: (typed) => typed.split(",").map(parseSlowdown),
  conflicts: ["slowdown"],
};

const budget: Option<Budget> = {
  help: "for all the work: 2000, or 10m (default: 500)",
  value: "cases|time",
  schema: z.union(
    [z.object({ cases: z.int().min(1) }), z.object({ ms: MILLISECONDS })],
    "expected { cases: N } or { ms: N }",
  ),
  parse: parseBudget,
};

export const COMMANDS = {
  run: {
    summary: "run solvers on many seeds, and compare them",
    words: { solvers: inTable("run", solvers) },
    flags: {
      ...NEW_RUNS,
      failFast,
      untilDecided: toggle("with two solvers: stop as soon as it is known which is better"),
      tolerance: {
        ...share("with --until-decided: count as equal within this, such as 0.5%"),
        goesWith: "untilDecided",
      },
      failureRate: inTable("run", {
        ...share("with --until-decided: rule out failures down to this rate (default: 5%)"),
        goesWith: "untilDecided",
      }),
      reuse: toggle("where a run stands for a solver, take its stored results"),
      profilesPrograms: {
        ...toggle("print the hottest functions, with file and line"),
        flag: "profile",
      },
    },
    forPrograms: {
      ...PROGRESS,
      onProfile: callback<(profile: SavedProfile) => void>("receives each run's profile"),
    },
    printing: ["verbose", "live", "strict", ...FORMATS],
    config: "required",
  },
  watch: {
    summary: "build and run on every save, and compare with the best run",
    words: { solver },
    flags: { ...NEW_RUNS, failFast },
    forPrograms: {
      ...PROGRESS,
      signal: required(signal),
      onRun: callback<(watched: WatchedRun) => void | Promise<void>>("receives each finished run"),
      onError: callback<(error: UsageError) => void>("is told of a failed build, or the like"),
      onChange: callback<(files: string[], abandoned: boolean) => void>(
        "is told which files have changed, and whether a run was under way",
      ),
    },
    printing: ["verbose", "json"],
    config: "required",
  },
  resume: {
    summary: "finish the last command's runs, or add --seeds to them",
    words: { runs },
    flags: { seeds: givenSeeds, apply, jobs, queue, hosts, failFast, ...STORED_RUNS },
    forPrograms: { ...PROGRESS, ...STUDY_END },
    printing: ["verbose", "live", "strict", ...FORMATS],
    config: "optional",
  },
  list: {
    summary: "list the newest runs and the best, with their ranks",
    words: {},
    flags: { all: toggle("list every run, including those of sweeps and tunings"), ...STORED_RUNS },
    forPrograms: {},
    printing: ["verbose", "last", ...FORMATS],
    config: "optional",
  },
  show: {
    summary: "show stored runs (default: the last command's)",
    words: { runs },
    flags: {
      seed: text("seed", "show one case, with its log"),
      by,
      worst: count("list the seeds that are furthest below their best"),
      metrics: toggle("summarise the metrics that the solver reported"),
      where,
      margin,
      ...STORED_RUNS,
    },
    forPrograms: {},
    printing: ["verbose", "cases", "strict", ...FORMATS],
    config: "optional",
  },
  compare: {
    summary: "say whether runs really differ from the first (default: the last and the one before)",
    words: { runs },
    flags: { by, where, ...STORED_RUNS },
    forPrograms: {},
    printing: ["verbose", "markdown", ...FORMATS],
    config: "optional",
  },
  diff: {
    summary: "show the change in source and parameters between two runs, or a run and the folder",
    words: { runs },
    flags: STORED_RUNS,
    forPrograms: {},
    printing: ["json"],
    config: "required",
  },
  debug: {
    summary: "run one case again with sanitizers, and name the line that fails",
    words: { run, seed },
    flags: {
      timeLimitMs: duration("after this, say where the solver is (default: ten times the run's)"),
      gdb: toggle("run it in gdb, which stops at the fault"),
      ...STORED_RUNS,
    },
    forPrograms: { signal },
    printing: ["verbose", "log", "json"],
    config: "optional",
  },
  sweep: {
    summary: "run a grid of parameters against time limits",
    words: { solver },
    flags: {
      grid: inTable(
        "sweep",
        texts("setting", "width=10,100,1000; one for each parameter"),
        settings(z.array(writtenParamValue).min(1, "is empty")),
      ),
      timeLimitsMs: inTable(
        "sweep",
        timeLimitsMs,
        z.array(parsed(parseDuration)).min(1, "is empty"),
      ),
      slowdowns: inTable("sweep", slowdowns),
      margin: inTable("sweep", margin),
      by: inTable("sweep", by),
      ...NEW_RUNS,
    },
    forPrograms: { ...PROGRESS, ...STUDY_END },
    printing: ["verbose", "strict", ...FORMATS],
    config: "required",
  },
  tune: {
    summary: "search for the best parameters (default: the marked constants)",
    words: { solver },
    flags: {
      space: inTable(
        "tune",
        texts("setting", "width=10..5000:log, rate=0.1..0.9 or mode=a,b; one for each parameter"),
        settings(
          z.union(
            [z.string(), z.array(writtenParamValue)],
            'expected a range such as "10..5000:log", or a list',
          ),
        ),
      ),
      budget: inTable("tune", budget),
      apply,
      by: text("metric", "find a setting for each class of input, by this metric"),
      from: text("tuning", "start from what an earlier tuning found: its id, or last"),
      ...NEW_RUNS,
    },
    forPrograms: { ...PROGRESS, ...STUDY_END },
    printing: ["verbose", ...FORMATS],
    config: "required",
  },
  output: {
    summary: "print one case's output",
    words: { run, seed },
    flags: {
      log: toggle("print its log instead"),
      received: { ...toggle("print what the solver read instead"), conflicts: ["log"] },
      file: {
        ...text("name", "print a file that the solver wrote into SEEDBED_FILES instead"),
        conflicts: ["log", "received", "json"],
      },
      ...STORED_RUNS,
    },
    forPrograms: {},
    printing: ["json"],
    config: "optional",
  },
  source: {
    summary: "restore a run's solver as it was",
    words: { run },
    flags: { out: required(text("folder", "where to write the files")), force, ...STORED_RUNS },
    forPrograms: {},
    printing: ["json"],
    config: "optional",
  },
  gen: {
    summary: "print one input, or write many to a folder",
    words: {},
    flags: {
      seeds,
      out: text("folder", "write 0000.txt, 0001.txt, … there, named by seed"),
      force,
      ...PLACE,
    },
    forPrograms: {
      onStart: callback<(seeds: readonly string[]) => void>("is told the seeds; it may throw"),
    },
    printing: FORMATS,
    config: "required",
  },
  score: {
    summary: "judge one answer",
    words: {
      input: required(text("input", "the input's file")),
      output: required(text("output", "the answer's file")),
    },
    flags: { draw: { ...toggle("draw the result"), conflicts: ["csv"] }, ...PLACE },
    forPrograms: { colour: toggle("draw in colour") },
    printing: FORMATS,
    config: "required",
  },
  solvers: {
    summary: "list the solvers, their parameters and defaults",
    words: { solvers },
    flags: PLACE,
    forPrograms: {},
    printing: FORMATS,
    config: "required",
  },
  bundle: {
    summary: "write a solver, or a run's, as one file for a judge",
    words: { solver: required(text("solver", "a solver, or a run that stands for one")) },
    flags: {
      out: outFile("submit.cpp"),
      force,
      check: toggle("build and run that file as a judge would, and compare it with its run"),
      seeds: { ...text("seeds", "for --check (default: ten of the run's)"), goesWith: "check" },
      ...LIMITS,
      jobs,
      ...STORED_RUNS,
    },
    forPrograms: { signal },
    printing: ["verbose", "json"],
    config: "required",
  },
  init: {
    summary: "write a config for the contest in this folder",
    words: {},
    flags: {
      statement: text("file", "the contest's statement, saved as HTML or text"),
      site: choice("site", SITE_CHOICES, "whose judge to build for (default: what the tools show)"),
      objective,
      scale: { ...scale, help: "how the contest adds up its cases" },
      timeLimitMs: duration("the contest's: 2s"),
      memoryLimitMb: size("the contest's: 1024MB"),
      solver: text("file", "the solver's main file, if there are several"),
      template: text(
        "name",
        "also write a solver to start from: cpp-searches, cpp-anneal, cpp-beam, the same with rust-, or python-anneal",
      ),
      force: toggle("write the config again; the old one is kept under another name"),
      problem: PLACE.problem,
      config: PLACE.config,
    },
    forPrograms: {
      onChoice: callback<(solvers: string[]) => number | Promise<number>>("chooses `main`"),
      onQuestion: callback<OnQuestion>("asks for a rule, or for a scorer's argument"),
    },
    printing: ["verbose"],
    config: "none",
  },
  "include-path": {
    summary: "print the folder that has the search library",
    words: { language: text("language", "cpp (the default), rust or python") },
    flags: {},
    forPrograms: {},
    printing: [],
    config: "none",
  },
  import: {
    summary: "read pahcer's or psytester's result files as runs",
    words: { paths: texts("path", "result files, or folders of them") },
    flags: { objective, timeLimitMs: LIMITS.timeLimitMs, ...STORED_RUNS },
    forPrograms: {},
    printing: ["verbose", ...FORMATS],
    config: "required",
  },
  rescore: {
    summary: "judge stored outputs again, with today's scorer",
    words: { runs },
    flags: { jobs, ...STORED_RUNS },
    forPrograms: {},
    printing: ["verbose", "strict", ...FORMATS],
    config: "required",
  },
  prune: {
    summary: "delete old outputs and logs, and unused files; scores and sources stay",
    words: { runs },
    flags: {
      keep: count("how many of each problem's newest runs keep theirs (default: 10)", 0),
      dryRun: toggle("only say what would be deleted"),
      ...STORED_RUNS,
    },
    forPrograms: {},
    printing: ["verbose", "json"],
    config: "optional",
  },
  exclude: {
    summary: "take runs out of the ranks and the best scores",
    words: { runs: required(runs) },
    flags: { undo: toggle("put them back"), ...STORED_RUNS },
    forPrograms: {},
    printing: [],
    config: "optional",
  },
  report: {
    summary: "write one HTML file with charts and a player",
    words: { runs },
    flags: { out: outFile("report.html"), force, ...STORED_RUNS },
    forPrograms: {},
    printing: [],
    config: "optional",
  },
  view: {
    summary: "serve that page for all results, kept up to date",
    words: {},
    flags: {
      port: {
        ...count("on 127.0.0.1 (default: the same one each time, if it is free)", 0, MAX_PORT),
        value: "number",
      },
      ...STORED_RUNS,
    },
    forPrograms: {},
    printing: [],
    config: "optional",
  },
  worker: {
    summary: "run cases for whoever uses this queue",
    words: {},
    flags: {
      queue: required(text("url", "redis://:PASSWORD@HOST:PORT, or rediss:// for TLS")),
      name: text("name", "what its cases are marked with (default: host and process id)"),
      jobs,
      results: PLACE.results,
    },
    forPrograms: {
      signal: required(signal),
      onMessage: callback<(text: string) => void>("is told what the worker does"),
    },
    printing: [],
    config: "none",
  },
} satisfies Record<string, Command>;

/** Steps of commands that a program can also call alone. */
export const STEPS = {
  apply: {
    summary: "write a tuning's confirmed winner into the source or the config",
    words: {},
    flags: {},
    forPrograms: { tuning: text("tuning", "its id; by default the newest") },
    printing: [],
    config: "required",
  },
  profile: {
    summary: "run a program's first seeds again under a profiler",
    words: {},
    flags: {},
    forPrograms: { run, signal },
    printing: [],
    config: "optional",
  },
} satisfies Record<string, Command>;

type All = typeof COMMANDS & typeof STEPS;

/** The options of a command's function. */
export type OptionsOf<Name extends keyof All> = ValuesOf<All[Name]>;

/** The options of a command as they come from the command line. */
export type Typed<Name extends keyof typeof COMMANDS> = OptionValues<
  typeof COMMON & All[Name]["words"] & All[Name]["flags"]
>;
