/** The schema of each command. The library's types and checks, the flags, the help and the config's tables are made from it. */

import * as z from "zod";
import type { OnQuestion } from "../model/contest-rules.ts";
import type { UsageError } from "../model/errors.ts";
import type { SavedProfile } from "../model/profile.ts";
import { CONTEST_SCALES } from "../model/scale.ts";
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
  NAMED_RUNS,
  NEW_RUNS,
  objective,
  PLACE,
  PRINTING,
  PROGRESS,
  queue,
  RUN_NAMES,
  runs,
  STORED_RUNS,
  STUDY_END,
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

const SOLVER_NAMES = "a name, a run or a .ts file; add parameters as main:WIDTH=200";
const solver = text("solver", SOLVER_NAMES);
const solvers = texts("solver", SOLVER_NAMES);
const run = required(text("run", RUN_NAMES));
const seed = required(text("seed", "one of its seeds"));
const margin = share("the part of the time limit to keep free, such as 5%");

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
  help: "time limits to try: 250ms,1s,3s",
  value: "times",
  schema: z.array(MILLISECONDS, "expected a list of times").min(1, "is empty"),
  parse: (typed) => typed.split(",").map(parseDuration),
  conflicts: ["timeLimit"],
};

const slowdowns: Option<readonly number[]> = {
  help: "slower and faster machines to try: 4,1,0.25",
  value: "factors",
  schema: z.array(parsed(parseSlowdown), "expected a list of factors").min(1, "is empty"),
  parse: (typed) => typed.split(",").map(parseSlowdown),
  conflicts: ["slowdown"],
};

const budget: Option<Budget> = {
  help: "2000 cases, or 10m (default: 500)",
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
      untilDecided: toggle("stop as soon as the better one is known"),
      tolerance: {
        ...share("call them equal within this, such as 0.5%"),
        goesWith: "untilDecided",
      },
      failureRate: inTable("run", {
        ...share("rule out failures at this rate (default: 5%)"),
        goesWith: "untilDecided",
      }),
      reuse: toggle("use a named run's stored results"),
      profilesPrograms: {
        ...toggle("list the functions that take the most time"),
        flag: "profile",
      },
    },
    forPrograms: {
      ...PROGRESS,
      onProfile: callback<(profile: SavedProfile) => void>("receives each run's profile"),
      onSame: callback<(run: string) => void>(
        "receives the stored run's id, if untilDecided finds that both solvers are its version",
      ),
    },
    printing: ["verbose", "live", "strict", ...FORMATS],
    config: "required",
  },
  watch: {
    summary: "run on every save, and compare with the best run",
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
    summary: "finish a stopped run, or add seeds to it",
    words: { runs },
    flags: { seeds: givenSeeds, apply, jobs, queue, hosts, failFast, ...STORED_RUNS },
    forPrograms: { ...PROGRESS, ...STUDY_END },
    printing: ["verbose", "live", "strict", ...FORMATS],
    config: "optional",
  },
  list: {
    summary: "list the newest runs and the best, with their ranks",
    words: {},
    flags: { all: toggle("list every run, also those of sweeps and tunings"), ...STORED_RUNS },
    forPrograms: {},
    printing: ["verbose", "last", ...FORMATS],
    config: "optional",
  },
  show: {
    summary: "show a run again, its weak seeds, or one case",
    words: { runs },
    flags: {
      seed: text("seed", "show one case, with its log"),
      by,
      worst: count("list the seeds that are furthest from their best"),
      metrics: toggle("show the solver's own metrics"),
      where,
      margin,
      ...STORED_RUNS,
    },
    forPrograms: {},
    printing: ["verbose", "cases", "strict", ...FORMATS],
    config: "optional",
  },
  compare: {
    summary: "say whether a run is really better than another",
    words: { runs },
    flags: { by, where, ...STORED_RUNS },
    forPrograms: {},
    printing: ["verbose", "markdown", ...FORMATS],
    config: "optional",
  },
  diff: {
    summary: "show what changed in the source since a run",
    words: { runs },
    flags: NAMED_RUNS,
    forPrograms: {},
    printing: ["json"],
    config: "required",
  },
  debug: {
    summary: "run one case again, and find the line that fails",
    words: { run, seed },
    flags: {
      timeLimitMs: duration("stop it after this (default: 10m; for a TLE, 10 times its limit)"),
      gdb: toggle("run it in gdb, which stops at the fault"),
      ...NAMED_RUNS,
    },
    forPrograms: { signal },
    printing: ["verbose", "log", "json"],
    config: "optional",
  },
  sweep: {
    summary: "try a grid of parameters and time limits",
    words: { solver },
    flags: {
      grid: inTable(
        "sweep",
        texts("setting", "values to try: WIDTH=10,100,1000"),
        settings(z.array(writtenParamValue).min(1, "is empty")),
      ),
      timeLimitsMs: inTable(
        "sweep",
        timeLimitsMs,
        z.array(parsed(parseDuration)).min(1, "is empty"),
      ),
      slowdowns: inTable("sweep", slowdowns, slowdowns.schema),
      margin: inTable("sweep", margin),
      by: inTable("sweep", by),
      ...NEW_RUNS,
    },
    forPrograms: { ...PROGRESS, ...STUDY_END },
    printing: ["verbose", "strict", ...FORMATS],
    config: "required",
  },
  tune: {
    summary: "search for the best parameters",
    words: { solver },
    flags: {
      space: inTable(
        "tune",
        texts("setting", "W=10..5000:log, P=0.1..0.9 or MODE=a,b (default: the @tune marks)"),
        settings(
          z.union(
            [z.string(), z.array(writtenParamValue)],
            'expected a range such as "10..5000:log", or a list',
          ),
        ),
      ),
      budget: inTable("tune", budget),
      apply,
      by: text("metric", "find a setting for each range of this metric"),
      from: text("tuning", "start from an earlier tuning: its id, or last"),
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
      log: toggle("what the solver wrote to stderr"),
      received: { ...toggle("what the solver read"), conflicts: ["log"] },
      file: {
        ...text("name", "a file that the solver wrote into SEEDBED_FILES"),
        conflicts: ["log", "received", "json"],
      },
      ...NAMED_RUNS,
    },
    forPrograms: {},
    printing: ["json"],
    config: "optional",
  },
  source: {
    summary: "get back a run's source files",
    words: { run },
    flags: { out: required(text("folder", "where to write the files")), force, ...NAMED_RUNS },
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
    summary: "write the one file to submit",
    words: { solver: required(text("solver", SOLVER_NAMES)) },
    flags: {
      out: outFile("submit.cpp"),
      force,
      check: toggle("build and run the file as the judge will"),
      seeds: { ...text("seeds", "seeds to check (default: 10 of the run's)"), goesWith: "check" },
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
      site: choice("site", SITE_CHOICES, "whose judge to build for"),
      objective,
      scale: choice("scale", CONTEST_SCALES, "how the contest adds up its cases"),
      timeLimitMs: duration("such as 2s"),
      memoryLimitMb: size("such as 1024MB"),
      solver: text("file", "the solver's main file, if there are several"),
      template: text(
        "template",
        "write a solver to start from: cpp-searches, cpp-anneal, cpp-beam, the same with rust-, or python-anneal",
      ),
      force: toggle("write it again, and keep a copy of the old one"),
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
    summary: "read pahcer's or psytester's results",
    words: { paths: texts("path", "result files, or folders of them") },
    flags: { objective, timeLimitMs: LIMITS.timeLimitMs, ...STORED_RUNS },
    forPrograms: {},
    printing: ["verbose", ...FORMATS],
    config: "required",
  },
  rescore: {
    summary: "score stored outputs again, with today's scorer",
    words: { runs },
    flags: { jobs, ...STORED_RUNS },
    forPrograms: {},
    printing: ["verbose", "strict", ...FORMATS],
    config: "required",
  },
  prune: {
    summary: "delete old outputs and logs; keep scores and sources",
    words: { runs },
    flags: {
      keep: count("spare this many of the newest runs (default: 10)", 0),
      dryRun: toggle("only say what would be deleted"),
      ...NAMED_RUNS,
    },
    forPrograms: {},
    printing: ["verbose", "json"],
    config: "optional",
  },
  exclude: {
    summary: "take runs out of the ranks and the best scores",
    words: { runs: required(runs) },
    flags: { undo: toggle("put them back"), ...NAMED_RUNS },
    forPrograms: {},
    printing: [],
    config: "optional",
  },
  report: {
    summary: "write the charts and cases as one HTML file",
    words: { runs },
    flags: { out: outFile("report.html"), force, ...STORED_RUNS },
    forPrograms: {},
    printing: [],
    config: "optional",
  },
  view: {
    summary: "show all runs in a browser, as they come",
    words: {},
    flags: {
      port: {
        ...count("the port on 127.0.0.1", 0, MAX_PORT),
        value: "number",
      },
      ...STORED_RUNS,
    },
    forPrograms: {},
    printing: [],
    config: "optional",
  },
  worker: {
    summary: "run cases for another machine, through a queue",
    words: {},
    flags: {
      queue: required(text("url", "redis://:PASSWORD@HOST:PORT, or rediss:// for TLS")),
      name: text("name", "this worker's name (default: host and process id)"),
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

/** The command line has one more command, which is of no use to a program. */
export const ALL_COMMANDS = {
  ...COMMANDS,
  completion: {
    summary: "print the script that lets a shell complete commands",
    words: {
      shell: required(
        choice(
          "shell",
          ["bash", "zsh", "fish"],
          'add `eval "$(seedbed completion bash)"` to ~/.bashrc, the same with zsh to ~/.zshrc, or `seedbed completion fish | source` to config.fish',
        ),
      ),
    },
    flags: {},
    forPrograms: {},
    printing: [],
    config: "none",
  },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof ALL_COMMANDS;

/** All the flags that can be typed after a command. */
export function flagsOf({ flags, printing }: Command): Options {
  return { ...flags, ...Object.fromEntries(printing.map((name) => [name, PRINTING[name]])) };
}

type All = typeof ALL_COMMANDS & typeof STEPS;

/** The options of a command's function. */
export type OptionsOf<Name extends keyof All> = ValuesOf<All[Name]>;

/** The options of a command as they come from the command line. */
export type Typed<Name extends CommandName> = OptionValues<
  typeof COMMON & All[Name]["words"] & All[Name]["flags"]
>;
