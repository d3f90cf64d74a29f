import { Option } from "commander";
import type { Objective } from "../../contracts/index.ts";
import { DEFAULT_CONFIG, DEFAULT_RESULTS, MAX_JOBS } from "../config/defaults.ts";
import { parseCount, parseDuration, parseSize } from "../config/units.ts";
import { at } from "../errors.ts";

function parsed(flags: string, help: string, parser: (text: string) => unknown): Option {
  return new Option(flags, help).argParser((text) => at(flags.split(" ")[0], () => parser(text)));
}

/** The flags that several commands share. */
export const OPTIONS = {
  seeds: () => new Option("--seeds <seeds>", "7, 0-99, 1,5,10-19, @seeds.txt or failed:RUN"),
  timeLimit: () => parsed("--time-limit <time>", "for one case: 500ms, 2.5s", parseDuration),
  memoryLimit: () => parsed("--memory-limit <size>", "for one case: 256MB, 1GB", parseSize),
  outputLimit: () => parsed("--output-limit <size>", "for one case (default: 128MB)", parseSize),
  steps: () => parsed("--steps <count>", "a step budget in place of time: repeatable", parseCount),
  jobs: () =>
    parsed("--jobs <count>", "cases at once (default: one for each core)", (text) =>
      parseCount(text, MAX_JOBS),
    ),
  note: () => new Option("--note <text>", "a remark that is kept with the run"),
  failFast: () => new Option("--fail-fast", "stop at the first failure"),
  live: () => new Option("--live", "stream the first case's log to stderr"),
  strict: () => new Option("--strict", "exit with 1 if any verdict is not OK"),
  objective: () =>
    new Option("--objective <max|min>", "whether higher or lower is better").choices([
      "max",
      "min",
    ]),
  problem: () => new Option("--problem <name>", "a built-in problem, or a .ts or .js module"),
  config: () => new Option("--config <file>", `the config (default: ${DEFAULT_CONFIG}, if any)`),
  results: () =>
    new Option("--results <folder>", `where runs are kept (default: ${DEFAULT_RESULTS})`),
  json: () => new Option("--json", "print JSON").conflicts("csv"),
  csv: () => new Option("--csv", "print CSV"),
};

export type OptionName = keyof typeof OPTIONS;

/** The values of the shared flags. */
export interface Flags {
  seeds?: string;
  timeLimit?: number;
  memoryLimit?: number;
  outputLimit?: number;
  steps?: number;
  jobs?: number;
  note?: string;
  failFast?: boolean;
  live?: boolean;
  strict?: boolean;
  objective?: Objective;
  problem?: string;
  config?: string;
  results?: string;
  json?: boolean;
  csv?: boolean;
}
