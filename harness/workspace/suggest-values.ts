/** The values that a shell can offer for an option. Nothing is built, run or written for this. */

import { noConfig } from "../config/config.ts";
import { loadConfig } from "../config/load.ts";
import type { BriefHeader } from "../model/digest.ts";
import type { Option, OptionValues } from "../options/option.ts";
import type { PLACE } from "../options/shared.ts";
import { BUILT_IN_PROBLEMS, builtInStrategies } from "../problems/built-in.ts";
import { Store } from "../store/store.ts";
import { studyIds } from "../store/studies.ts";
import { formatDate } from "../views/format.ts";

type Place = OptionValues<typeof PLACE>;
/** A name, and a few words about it. */
type Named = readonly [string, string];

export interface Suggestions {
  names: Map<string, string>;
  /** Whether a file's name would do too. */
  files: boolean;
}

const bare = (names: Iterable<string>): Named[] => Array.from(names, (name) => [name, ""]);

const describe = ({ createdAt, label, note }: BriefHeader): string =>
  `${formatDate(createdAt)} ${label} ${note ?? ""}`.trimEnd();

/** The runs of sweeps and tunings are left out: there may be thousands. */
function runs({ results }: Place): Named[] {
  const single = new Store(results).peekAtHeaders().filter(({ study }) => study === undefined);
  return [
    ["best", "the best run"],
    ["last", "the newest run"],
    ...single.reverse().map((header): Named => [header.id, describe(header)]),
  ];
}

const studies = ({ results }: Place): Named[] =>
  studyIds(new Store(results)).map((id) => [id, "a sweep or a tuning"]);

async function solvers(place: Place): Promise<Named[]> {
  const config = await loadConfig(place.config).catch(noConfig);
  const builtIn = place.problem ?? (config.problem ? config.problem.name : BUILT_IN_PROBLEMS[0]);
  return [...bare(config.solvers.keys()), ...bare(builtInStrategies(builtIn ?? "").keys())];
}

/** By what the help calls the value. */
const NAMES: Record<string, (place: Place) => Named[] | Promise<Named[]>> = {
  run: (place) => [...runs(place), ...studies(place)],
  tuning: (place) => [["last", "the newest tuning"], ...studies(place)],
  solver: async (place) => [...(await solvers(place)), ...runs(place)],
  problem: () => bare(BUILT_IN_PROBLEMS),
  template: async () => bare((await import("../config/init/template.ts")).TEMPLATE_NAMES),
};

const FILES = ["file", "folder", "path", "input", "output", "solver", "problem"];

export async function suggestValues(option: Option, place: Place): Promise<Suggestions> {
  const kind = option.value?.replace("...", "") ?? "";
  const names = option.choices ? bare(option.choices) : await NAMES[kind]?.(place);
  return { names: new Map(names), files: FILES.includes(kind) };
}
