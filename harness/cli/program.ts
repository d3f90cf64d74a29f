import { Command } from "commander";
import { VERSION } from "../system/package.ts";
import { ignoredFlags } from "./ignored-flags.ts";
import { OPTIONS, type OptionName } from "./options.ts";

const PLACE: OptionName[] = ["problem", "config", "results"];
/** For commands that compare runs, or that take `best`. */
const RUNS: OptionName[] = ["scale", ...PLACE];
const FORMAT: OptionName[] = ["json", "csv"];
const LIMITS: OptionName[] = [
  "timeLimit",
  "memoryLimit",
  "stackLimit",
  "outputLimit",
  "steps",
  "slowdown",
];
const STEERING: OptionName[] = ["jobs", "queue", "failFast", "live", "strict"];

const HELP = `
SOLVER  a built-in name, a name from the config, a .ts or .js file, or a RUN; then :name=value,…
RUN     an id, the start of one, last, last~1 or best

Try:    seedbed run greedy beam:width=50 --seeds 0-19 --time-limit 500ms`;

type Action = { default: (...args: never[]) => Promise<void> };

/** The command line. A command's code is loaded only when it runs, so that start-up stays short. */
export function createProgram(): Command {
  const program = new Command("seedbed")
    .description("A local test harness for heuristic programming contests.")
    .version(VERSION)
    .addHelpText("after", HELP)
    // A mistyped flag is quoted back, and may hold a queue's password.
    .configureOutput({ outputError: (text, write) => write(text.replace(/(?<=:\/\/)\S*@/g, "")) })
    .exitOverride();
  const add = (usage: string, help: string, shared: OptionName[], load: () => Promise<Action>) => {
    const command = program.command(usage).description(help);
    for (const name of shared) command.addOption(OPTIONS[name]());
    return command.action(async (...args) => {
      for (const warning of ignoredFlags(command.name(), command.opts()))
        process.stderr.write(`warning: ${warning}\n`);
      await (await load()).default(...(args as never[]));
    });
  };

  add(
    "run [solver...]",
    "run solvers on many seeds, and compare them",
    [
      "seeds",
      "where",
      ...LIMITS,
      "note",
      "tolerance",
      "failureRate",
      ...STEERING,
      ...RUNS,
      ...FORMAT,
    ],
    () => import("./commands/run.ts"),
  )
    .option("--until-decided", "with two solvers: stop as soon as it is known which is better")
    .option("--reuse", "where a run stands for a solver, take its stored results")
    .option("--profile", "print the hottest functions, with file and line");
  add(
    "watch [solver]",
    "build and run on every save, and compare with the best run",
    ["seeds", "where", ...LIMITS, "note", "jobs", "queue", "failFast", ...RUNS, "json"],
    () => import("./commands/watch.ts"),
  );
  add(
    "resume [run...]",
    "finish the last command's runs, or add --seeds to them",
    ["seeds", "apply", ...STEERING, ...RUNS, ...FORMAT],
    () => import("./commands/resume.ts"),
  );
  add(
    "list",
    "list the newest runs and the best, with their ranks",
    ["last", ...RUNS, ...FORMAT],
    () => import("./commands/list.ts"),
  ).option("--all", "list every run, including those of sweeps and tunings");
  add(
    "show [run...]",
    "show stored runs (default: the last command's)",
    ["by", "worst", "where", "margin", "strict", ...RUNS, ...FORMAT],
    () => import("./commands/show.ts"),
  )
    .option("--metrics", "summarise the metrics that the solver reported")
    .option("--cases", "add a row for each case")
    .option("--seed <seed>", "show one case, with its log");
  add(
    "compare [run...]",
    "say whether runs really differ from the first (default: last~1 last)",
    ["by", "where", ...RUNS, ...FORMAT],
    () => import("./commands/compare.ts"),
  ).option("--markdown", "print a table for a write-up");
  add(
    "diff [run...]",
    "show the change in source and parameters between two runs, or a run and the folder",
    [...RUNS, "json"],
    () => import("./commands/diff.ts"),
  );
  add(
    "debug <run> <seed>",
    "run one case again with sanitizers, and name the line that fails",
    ["timeLimit", ...RUNS, "json"],
    () => import("./commands/debug.ts"),
  ).option("--log", "also print all that the solver and the checks wrote");
  add(
    "sweep [solver]",
    "run a grid of parameters against time limits",
    [
      "timeLimits",
      "margin",
      "by",
      "seeds",
      "where",
      ...LIMITS,
      "note",
      "jobs",
      "queue",
      "strict",
      ...RUNS,
      ...FORMAT,
    ],
    () => import("./commands/sweep.ts"),
  ).option("--grid <setting...>", "width=10,100,1000; one for each parameter");
  add(
    "tune [solver]",
    "search for the best parameters (default: the marked constants)",
    ["budget", "apply", "seeds", "where", ...LIMITS, "note", "jobs", "queue", ...RUNS, ...FORMAT],
    () => import("./commands/tune.ts"),
  )
    .option(
      "--space <setting...>",
      "width=10..5000:log, rate=0.1..0.9 or mode=a,b; one for each parameter",
    )
    .option("--by <metric>", "find a setting for each class of input, by this metric")
    .option("--from <tuning>", "start from what an earlier tuning found: its id, or last");
  add(
    "output <run> <seed>",
    "print one case's output",
    [...RUNS, "json"],
    () => import("./commands/output.ts"),
  ).option("--log", "print its log instead");
  add(
    "source <run>",
    "restore a run's solver as it was",
    [...RUNS, "json"],
    () => import("./commands/source.ts"),
  )
    .requiredOption("--out <folder>", "where to write the files")
    .option("--force", "replace files even if seedbed did not write them");
  add(
    "gen",
    "print one input, or write many to a folder",
    ["seeds", ...PLACE, ...FORMAT],
    () => import("./commands/gen.ts"),
  )
    .option("--out <folder>", "write 0000.txt, 0001.txt, … there, named by seed")
    .option("--force", "replace those files even if seedbed did not write them");
  add(
    "score <input> <output>",
    "judge one answer",
    [...PLACE, ...FORMAT],
    () => import("./commands/score.ts"),
  ).option("--draw", "draw the result");
  add(
    "solvers [solver...]",
    "list the solvers, their parameters and defaults",
    [...PLACE, ...FORMAT],
    () => import("./commands/solvers.ts"),
  );
  add(
    "bundle <solver>",
    "write a solver, or a run's, as one file for a judge",
    ["timeLimit", "steps", "seeds", "jobs", ...RUNS, "json"],
    () => import("./commands/bundle.ts"),
  )
    .requiredOption("--out <file>", "the file to write, such as submit.cpp")
    .option("--force", "replace that file even if seedbed did not write it")
    .option("--check", "build and run that file as a judge would, and compare it with its run");
  add(
    "init",
    "write a config for the contest in this folder",
    ["objective", "scale", "timeLimit", "memoryLimit", "problem", "config"],
    () => import("./commands/init.ts"),
  )
    .option("--statement <file>", "the contest's statement, saved as HTML or text")
    .option("--solver <file>", "the solver's main file, if there are several")
    .option("--template <name>", "also write a solver to start from: cpp-anneal or cpp-beam")
    .option("--force", "write the config again; the old one is kept under another name");
  add(
    "include-path",
    "print the folder that has the C++ library, seedbed.hpp",
    [],
    () => import("./commands/include-path.ts"),
  );
  add(
    "import [path...]",
    "read pahcer's or psytester's result files as runs",
    ["objective", "timeLimit", ...RUNS, ...FORMAT],
    () => import("./commands/import.ts"),
  );
  add(
    "rescore [run...]",
    "judge stored outputs again, with today's scorer",
    ["jobs", "strict", ...RUNS, ...FORMAT],
    () => import("./commands/rescore.ts"),
  );
  add(
    "prune [run...]",
    "delete old outputs and logs, and unused files; scores and sources stay",
    ["keep", ...RUNS, "json"],
    () => import("./commands/prune.ts"),
  ).option("--dry-run", "only say what would be deleted");
  add(
    "exclude <run...>",
    "take runs out of the bests",
    [...RUNS],
    () => import("./commands/exclude.ts"),
  ).option("--undo", "put them back");
  add(
    "report [run...]",
    "write one HTML file with charts and a player",
    [...RUNS],
    () => import("./commands/report.ts"),
  )
    .requiredOption("--out <file>", "the file to write, such as report.html")
    .option("--force", "replace that file even if seedbed did not write it");
  add(
    "view",
    "serve that page for all results, kept up to date",
    ["port", ...RUNS],
    () => import("./commands/view.ts"),
  );
  add(
    "worker",
    "run cases for whoever uses this queue",
    ["jobs", "results"],
    () => import("./commands/worker.ts"),
  )
    .requiredOption("--queue <url>", "redis://:PASSWORD@HOST:PORT, or rediss:// for TLS")
    .option("--name <name>", "what its cases are marked with (default: host and process id)");
  return program;
}
