/** Finds "the run before": the last one that is fit to be compared with a run. */

import type { RunDigest, RunHistory } from "../model/digest.ts";
import { judgesDiffer } from "../model/judge.ts";
import { isRanked } from "../model/run.ts";
import { limitKeyOf } from "../model/version.ts";
import { hasEnoughSeeds } from "./comparable.ts";
import { unifyInputs } from "./input-numbers.ts";

/** The single runs of the same problem and speed that are older than the run, oldest first. */
function olderThan({ runs }: RunHistory, run: RunDigest): RunDigest[] {
  const { problem, limits } = run.header;
  return runs
    .slice(0, runs.indexOf(run))
    .filter(
      ({ header }) =>
        header.study === undefined &&
        header.problem.name === problem.name &&
        header.limits.slowdown === limits.slowdown,
    );
}

/**
 * The last of some runs that has enough of the run's inputs, and the same limit and judge. If there
 * is none, the last with enough of its inputs; or else the very last.
 */
function lastFit(history: RunHistory, run: RunDigest, others: RunDigest[]): RunDigest | undefined {
  const { same } = unifyInputs(history);
  const own = new Set(run.inputs.map((input) => same[input]));
  const isWide = ({ header, inputs }: RunDigest): boolean =>
    isRanked(header) &&
    hasEnoughSeeds(inputs.filter((input) => own.has(same[input])).length, own.size);
  const isAlike = ({ header }: RunDigest): boolean =>
    limitKeyOf(header) === limitKeyOf(run.header) && !judgesDiffer(header.judge, run.header.judge);
  const isFit = (other: RunDigest): boolean => isAlike(other) && isWide(other);
  // Any run beats one that failed every case.
  const passedSome = ({ scores }: RunDigest): boolean =>
    scores.some((score) => !Number.isNaN(score));
  return (
    others.findLast((other) => passedSome(other) && isFit(other)) ??
    others.findLast(isFit) ??
    others.findLast(isWide) ??
    others.at(-1)
  );
}

const digestWith = ({ runs }: RunHistory, id: string): RunDigest | undefined =>
  runs.find(({ header }) => header.id === id);

/** The id of the run before, of any solver. */
export function runBefore(history: RunHistory, id: string): string | undefined {
  const run = digestWith(history, id);
  return run && lastFit(history, run, olderThan(history, run))?.header.id;
}

/** The same, but from an earlier command, and of the same solver if it has run before. */
export function predecessor(history: RunHistory, id: string): string | undefined {
  const run = digestWith(history, id);
  if (run === undefined) return undefined;
  const { batch, solver, from, label } = run.header;
  const earlier = olderThan(history, run).filter(({ header }) => header.batch !== batch);
  // A stored run that stood for a solver is an old version, and not the one before.
  const own = earlier.filter(({ header }) =>
    from === undefined ? header.solver === solver && header.from === undefined : header.id === from,
  );
  const last = lastFit(history, run, own.length > 0 ? own : earlier)?.header;
  const namesake = own.find(({ header }) => header.batch === last?.batch && header.label === label);
  return (namesake?.header ?? last)?.id;
}
