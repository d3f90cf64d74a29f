import type { CaseRecord } from "./case.ts";
import type { Scale } from "./scale.ts";
import type { Files, Task } from "./task.ts";

/** The version of everything in a results folder. docs/store.md describes it. */
export const FORMAT_VERSION = 3;

export interface Machine {
  host: string;
  platform: string;
  cpu: string;
  cores: number;
  memoryMb: number;
  node: string;
  seedbed: string;
}

export interface GitState {
  commit: string;
  dirty: boolean;
}

export interface StoppingRule {
  /** The two count as equal once the mean gain is known to be within this share. */
  tolerance: number;
  /** Failures that are rarer than this need not be ruled out. */
  failureRate: number;
  /** The share of a bet's wealth that is kept for finding a solver that fails. */
  reserve: number;
}

/** What a run is made from. */
export interface RunFields extends Task {
  createdAt: string;
  /** The runs of one command have the same batch, and `index` numbers them. */
  batch: string;
  index: number;
  solver: string;
  /** The solver's name, with the parameters that were given for it. */
  label: string;
  sources: Files;
  seeds: string;
  /** The contest's time limit when the run was made. */
  contestTimeMs?: number;
  /** The contest's scale when the run was made, if it had one. */
  scale?: Scale;
  note: string | null;
  /** The values of `--config` and `--problem`, if they were given. */
  given: { config?: string; problem?: string };
  git: GitState | null;
  machine: Machine;
  jobs: number;
  resumes: { at: string; machine: Machine; jobs: number }[];
  /** When the run was last rescored. Only journal lines with the same value count. */
  rescoredAt?: string;
  /** The id of the sweep or tuning that the run is a part of. */
  study?: string;
  /** The id of the run whose snapshot stood for the solver. */
  from?: string;
  /** Set on the two runs of `--until-decided`. The rule is kept, so that the verdict never changes with it. */
  untilDecided?: StoppingRule & { scale?: Scale };
  /** Whether the run is left out of ranks and best scores. */
  excluded?: boolean;
  /** Set on imported best scores. No one solver got them, so they count for each seed's best, but have no rank. */
  bestsOnly?: boolean;
}

export function isRanked({
  excluded,
  bestsOnly,
}: Pick<RunFields, "excluded" | "bestsOnly">): boolean {
  return !excluded && !bestsOnly;
}

/** Sources are named from the nearest folder that holds them all. This is the program's root from there: "" or "contest/". */
export function rootAmongSources({
  program,
  sources,
}: Pick<RunFields, "program" | "sources">): string {
  if (program.kind !== "command") return "";
  const own = Object.entries({ ...program.files, ...program.constants?.originals });
  if (own.some(([name, hash]) => sources[name] === hash)) return "";
  for (const [name, hash] of own) {
    const longer = Object.keys(sources).find(
      (each) => each.endsWith(`/${name}`) && sources[each] === hash,
    );
    if (longer !== undefined) return longer.slice(0, -name.length);
  }
  return "";
}

/** Both are paths from the same folder. The page uses this too, so it cannot use Node's `relative`. */
function nameFrom(folder: string, name: string): string {
  if (name.startsWith(folder)) return name.slice(folder.length);
  return `../${nameFrom(folder.replace(/[^/]+\/$/, ""), name)}`;
}

/** A run's sources, libraries and data files, as the user wrote them. A program's are named from its root. */
export function writtenFiles({ program, sources }: Pick<RunFields, "program" | "sources">): Files {
  if (program.kind !== "command") return { ...("opened" in program && program.opened), ...sources };
  const libraries = Object.entries(program.libraries ?? {}).map(([name, hash]) => [
    name,
    program.constants?.originals[name] ?? hash,
  ]);
  const root = rootAmongSources({ program, sources });
  const own = Object.entries(sources).map(([name, hash]) => [nameFrom(root, name), hash]);
  return { ...program.opened, ...Object.fromEntries([...own, ...libraries]) };
}

/** The names of the files in which two solvers differ. If only one has a file, the other may just not have opened it. */
export function changedFiles(...sides: Pick<RunFields, "program" | "sources">[]): string[] {
  const [before, after] = sides.map(writtenFiles);
  const isSure = (name: string): boolean =>
    sides.every(
      ({ program }, at) =>
        program.kind !== "command" ||
        !(name in [before, after][at]) ||
        (program.built !== undefined && !(name in (program.opened ?? {}))),
    );
  return Object.keys({ ...before, ...after }).filter(
    (name) => before[name] !== after[name] && ((name in before && name in after) || isSure(name)),
  );
}

/** The contents of `run.json`. */
export interface RunHeader extends RunFields {
  format: number;
  id: string;
}

export interface Run {
  readonly header: RunHeader;
  /** The finished cases, in the order of the run's seeds. */
  readonly cases: CaseRecord[];
  /** The seeds that have no result yet. */
  readonly pending: string[];
}

type Started = Pick<RunFields, "createdAt" | "batch" | "index">;

/** For sorting: the oldest run first. */
export function byAge(a: Started, b: Started): number {
  if (a.createdAt !== b.createdAt) return a.createdAt < b.createdAt ? -1 : 1;
  if (a.batch !== b.batch) return a.batch < b.batch ? -1 : 1;
  return a.index - b.index;
}
