/** Decides which of a folder's programs is `main`. */

import { resolve } from "node:path";
import { UsageError } from "../../model/errors.ts";
import type { Candidate } from "../../programs/languages/language.ts";
import { pathFrom } from "../../system/files/folders.ts";
import type { RankedSolvers } from "./rank-solvers.ts";
import { describeCandidate, MAIN } from "./solver-entries.ts";

export interface SolverChoice {
  /** The solver's main file. */
  solver?: string;
  /** Is asked if there are several solvers, the likeliest first. It returns the place of one. */
  onChoice?(solvers: string[]): number | Promise<number>;
}

const MAX_NAMED = 20;

export function withFirst({ solvers, helpers }: RankedSolvers, first: Candidate): RankedSolvers {
  const isOther = ({ file, name }: Candidate): boolean =>
    file !== first.file || name !== first.name;
  return { solvers: [first, ...solvers.filter(isOther)], helpers: helpers.filter(isOther) };
}

function namedSolver(all: readonly Candidate[], root: string, solver: string): Candidate {
  const path = pathFrom(root, resolve(solver));
  const found =
    all.find(({ file }) => file === path) ??
    all.find(({ file, projectFile }) => projectFile === path || file.startsWith(`${path}/`));
  if (found !== undefined) return found;
  const files = all.slice(0, MAX_NAMED).map(({ file }) => file);
  const known = files.length === 0 ? "" : ` These are: ${files.join(", ")}`;
  throw new UsageError(`--solver: ${solver} is not a program that init can set up.${known}`);
}

/** The program that the commands of an earlier `main` build or run. */
function earlierSolver(all: readonly Candidate[], words: string[]): Candidate | undefined {
  const hasSameWords = (candidate: Candidate): boolean =>
    Object.values(candidate.recipe(MAIN))
      .flat(2)
      .every((word) => words.includes(word));
  return (
    all.find(({ file }) => words.includes(file)) ??
    all.find((candidate) => candidate.projectFile !== undefined && hasSameWords(candidate))
  );
}

/** The same, with the user's choice first. `mainWords` are those of a draft's `main`. */
export async function withChoice(
  ranked: RankedSolvers,
  root: string,
  { solver, onChoice }: SolverChoice,
  mainWords: string[] = [],
): Promise<RankedSolvers> {
  const { solvers, helpers } = ranked;
  const all = [...solvers, ...helpers.filter(({ obstacle }) => obstacle === undefined)];
  let chosen =
    solver === undefined ? earlierSolver(all, mainWords) : namedSolver(all, root, solver);
  if (chosen === undefined && solvers.length > 1 && onChoice !== undefined)
    chosen = solvers[await onChoice(solvers.map(describeCandidate))];
  return chosen === undefined ? ranked : withFirst(ranked, chosen);
}
