/** How `--help` groups commands and flags by the user's task, and its examples. */

import type { ALL_COMMANDS, CommandName } from "./commands.ts";
import type { Printing } from "./shared.ts";

export interface Group<Name extends string = string> {
  heading: string;
  names: readonly Name[];
  /** What follows `seedbed`, or in a group of flags, what follows the command's name. */
  example: string;
}

const group = <Name extends string>(
  heading: string,
  names: readonly Name[],
  example: string,
): Group<Name> => ({ heading, names, example });

export const COMMAND_GROUPS: readonly Group<CommandName>[] = [
  group("Start a contest", ["init", "import"], "init --statement problem.html"),
  group("Run", ["run", "watch", "resume"], "run --seeds 0-19"),
  group("See which is better", ["compare", "list", "diff"], "compare best last"),
  group("Look inside", ["show", "debug", "output", "view", "report"], "show --worst 5"),
  group("Find good parameters", ["sweep", "tune"], "tune --budget 10m"),
  group("Submit", ["bundle", "source"], "bundle best --out submit.cpp --check"),
  group("Use the contest's tools", ["gen", "score"], "gen --seeds 100-199 --out in"),
  group("Keep the results in order", ["exclude", "rescore", "prune"], "prune --dry-run"),
  group("Set up", ["solvers", "include-path", "worker", "completion"], "completion bash"),
];

type FlagOf<Name extends CommandName> =
  (keyof (typeof ALL_COMMANDS)[Name]["flags"] & string) | keyof Printing;

interface CommandHelp<Flag extends string = string> {
  /** The words of the simplest example. Each example of a shared group starts with them. */
  simplest: string;
  groups?: readonly Group<Flag>[];
}

const STOP_AT_FAILURE = group("Find failures", ["failFast", "live", "strict"], "--fail-fast");

export const COMMAND_HELP: { [Name in CommandName]: CommandHelp<FlagOf<Name>> } = {
  run: {
    simplest: "",
    groups: [
      group(
        "See which of two solvers is better",
        ["untilDecided", "reuse", "tolerance", "failureRate"],
        "best main --until-decided",
      ),
      group(
        "Find failures and slow code",
        [...STOP_AT_FAILURE.names, "profilesPrograms"],
        "--profile --seeds 0",
      ),
    ],
  },
  watch: { simplest: "", groups: [STOP_AT_FAILURE] },
  resume: {
    simplest: "",
    groups: [group("Go on", ["seeds", "apply"], "last --seeds 100-199"), STOP_AT_FAILURE],
  },
  list: { simplest: "", groups: [group("Choose the runs", ["last", "all"], "--last 5")] },
  show: {
    simplest: "",
    groups: [
      group("Look at cases", ["seed", "cases"], "last --seed 7"),
      group("Find weak points", ["worst", "by", "where", "metrics", "margin"], "--by n"),
    ],
  },
  compare: {
    simplest: "best last",
    groups: [group("Compare by kind of input", ["by", "where"], "best last --by n")],
  },
  diff: { simplest: "best last" },
  debug: {
    simplest: "last 7",
    groups: [group("Find the fault", ["gdb", "timeLimitMs", "log"], "last 7 --gdb")],
  },
  sweep: {
    simplest: "--grid WIDTH=10,100",
    groups: [
      group(
        "Choose what to try",
        ["grid", "timeLimitsMs", "slowdowns", "by", "margin"],
        "--grid WIDTH=10,100,1000 --slowdowns 1,1.5",
      ),
    ],
  },
  tune: {
    simplest: "",
    groups: [
      group(
        "Choose what to search",
        ["space", "budget", "by", "from", "apply"],
        "--space TEMP=1..1000:log --budget 10m --apply",
      ),
    ],
  },
  output: {
    simplest: "last 7",
    groups: [group("Print something else", ["log", "received", "file"], "last 7 --log")],
  },
  source: {
    simplest: "best --out old",
    groups: [group("Write the files", ["out", "force"], "best --out . --force")],
  },
  gen: {
    simplest: "--seeds 7",
    groups: [group("Choose the inputs", ["seeds", "out", "force"], "--seeds 100-199 --out in")],
  },
  score: {
    simplest: "in.txt out.txt",
    groups: [group("See the answer", ["draw"], "in.txt out.txt --draw")],
  },
  solvers: { simplest: "" },
  bundle: {
    simplest: "best --out submit.cpp",
    groups: [
      group(
        "Write the file, and check it",
        ["out", "force", "check", "seeds", "jobs"],
        "best --out submit.cpp --check",
      ),
    ],
  },
  init: {
    simplest: "",
    groups: [
      group(
        "Give the contest's rules",
        ["statement", "site", "objective", "scale", "timeLimitMs", "memoryLimitMb"],
        "--objective min --scale relative --time-limit 2s",
      ),
      group("Choose the solver", ["solver", "template"], "--template cpp-searches"),
      group("Write the config", ["force", "config", "problem"], "--force"),
    ],
  },
  "include-path": { simplest: "rust" },
  import: {
    simplest: "pahcer/json",
    groups: [
      group(
        "Give the contest's rules",
        ["objective", "timeLimitMs"],
        "pahcer/json --objective min",
      ),
    ],
  },
  rescore: { simplest: "last" },
  prune: {
    simplest: "",
    groups: [group("Choose what to delete", ["keep", "dryRun"], "--keep 3 --dry-run")],
  },
  exclude: { simplest: "last", groups: [group("Undo it", ["undo"], "last --undo")] },
  report: {
    simplest: "--out report.html",
    groups: [group("Write the page", ["out", "force"], "best last --out report.html")],
  },
  view: { simplest: "", groups: [group("Choose the address", ["port"], "--port 8080")] },
  worker: {
    simplest: "--queue redis://main-pc:6379",
    groups: [
      group(
        "Join a queue",
        ["queue", "name", "jobs", "results"],
        "--queue redis://main-pc:6379 --jobs 8",
      ),
    ],
  },
  completion: { simplest: "bash" },
};

/** For the flags that are in none of a command's own groups. Of each group's examples, the first that the command takes is shown. */
const SHARED_GROUPS: Record<string, Record<string, string | null>> = {
  "Choose the cases": { seeds: "--seeds 0-99", where: null },
  "Set the limits of a case": {
    timeLimitMs: "--time-limit 500ms",
    slowdown: null,
    steps: null,
    clock: null,
    memoryLimitMb: null,
    stackLimitMb: null,
    outputLimitMb: null,
  },
  "Choose the cores and machines": { jobs: "--jobs 4", hosts: null, queue: null },
  "Change the output": {
    verbose: "--verbose",
    json: "--json",
    csv: null,
    markdown: null,
    scale: "--scale relative",
    strict: null,
  },
  "Tell your runs apart": { note: '--note "wider beam"' },
  "Use other files": { config: "--config other.toml", results: null, problem: null },
};

/** The groups of some of a command's flags. */
export function flagGroups(command: CommandName, flags: readonly string[]): Group[] {
  const { simplest, groups = [] }: CommandHelp = COMMAND_HELP[command];
  const others = flags.filter((flag) => !groups.some(({ names }) => names.includes(flag)));
  const shared = Object.entries(SHARED_GROUPS).map(([heading, examples]) => {
    const names = Object.keys(examples).filter((name) => others.includes(name));
    const example = names.map((name) => examples[name]).find(Boolean);
    return group(heading, names, `${simplest} ${example}`.trim());
  });
  return [...groups, ...shared]
    .map((each) => ({ ...each, names: each.names.filter((name) => flags.includes(name)) }))
    .filter(({ names }) => names.length > 0);
}
