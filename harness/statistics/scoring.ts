import { exactScore } from "../model/counted-cases.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { Bests } from "./best-scores.ts";
import { onScale, scaleFor } from "./scales.ts";
import { sharedCases } from "./scores.ts";

/** How the runs of one problem are scored against each other. */
export interface Scoring {
  /** The contest's scale, or that of `--scale`. Undefined if neither is given. */
  scale?: Scale;
  /** The best stored scores. Without them, relative scores are against the given runs alone. */
  bests?: Bests;
}

/** Some runs' means on one scale, on the inputs that all of them have. */
export interface ScaleMeans {
  /** The wanted scale, unless that has no value for some case. */
  scale: Scale;
  /** Null if the runs have no input in common. */
  means: (number | null)[];
}

export function meansOnScale(
  runs: readonly Run[],
  wanted: Scale | undefined,
  bests?: Bests,
): ScaleMeans {
  const { objective } = runs[runs.length - 1].header.problem;
  const rows = sharedCases(runs);
  const scale = scaleFor(
    wanted,
    objective,
    rows.flat().map(({ score }) => score),
  );
  const totals = runs.map(() => 0);
  for (const row of rows) {
    const known = scale === "relative" ? bests?.of(row[0])?.score : undefined;
    onScale(scale, objective, row.map(exactScore), known).forEach((value, at) => {
      totals[at] += value;
    });
  }
  return { scale, means: totals.map((total) => (rows.length === 0 ? null : total / rows.length)) };
}
