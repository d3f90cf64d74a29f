import type { Params } from "../../contracts/index.ts";
import type { Verdict } from "../model/case.ts";
import { judged } from "../model/counted-cases.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { SweepResult } from "../model/study.ts";
import { limitKeyOf } from "../model/version.ts";
import type { Comparison } from "./compare.ts";
import { compareRuns } from "./compare.ts";
import { figureOf, parseBy, splitByAll } from "./groups.ts";
import { direction, failuresComeLast, leastOf } from "./scales.ts";
import type { Score } from "./scores.ts";
import { groupBy, isTruncated, order, passedWhereUnjudged } from "./scores.ts";
import type { Scoring } from "./scoring.ts";
import { meansOnScale } from "./scoring.ts";
import { summarise } from "./summary.ts";

export interface SweepCell {
  run: string;
  /** Under `--by`, the group of seeds that it is for; null for all seeds. */
  group: string | null;
  /** Only the grid's parameters. */
  params: Params;
  timeLimitMs: number;
  slowdown?: number;
  /** The mean raw score. */
  mean: number | null;
  /** The mean on `scale`, on the seeds that every cell of its limit has. Cells are compared by this. */
  value: number | null;
  scale: Scale;
  maxTimeMs: number | null;
  failures: Partial<Record<Verdict, number>>;
  truncated: boolean;
  /** Whether its longest case leaves the margin free. */
  withinMargin: boolean;
  /** The best value of its limit, even if it failed, was truncated or is slow. */
  top: boolean;
  /** The best of its limit among the cells that never failed and were never truncated. */
  best: boolean;
  /** One of those cells, and not shown to differ from the best. */
  tied: boolean;
  /** The best of those cells that are within the margin. */
  recommended: boolean;
  /** For the recommended cell: how it compares with the next best that could be recommended. */
  lead?: Comparison;
  /** Set, in place of `best` and `recommended`, if no scale is set and the raw one prefers another cell. */
  needsScale?: true;
}

export interface SweepView extends Scoring {
  margin?: number;
  by?: string | null;
}

/** If the scale has no value for a failure, a cell that failed gets none, and the others keep their scale. */
function runsWithValues(runs: readonly Run[], wanted: Scale | undefined): readonly Run[] {
  const scoresOf = (run: Run): Score[] => judged(run).map(({ score }) => score);
  const started = runs.filter((run) => scoresOf(run).length > 0);
  const passed = started.filter((run) => !scoresOf(run).includes(null));
  const { objective } = runs[0].header.problem;
  const hasValues = !failuresComeLast(wanted, objective, leastOf(started.flatMap(scoresOf)));
  return [hasValues ? started : passed, started].find(({ length }) => length > 0) ?? runs;
}

function column(
  runs: readonly Run[],
  names: readonly string[],
  group: string | null,
  view: SweepView,
): SweepCell[] {
  const { problem, limits } = runs[0].header;
  const wanted = view.scale;
  const valued = runsWithValues(runs, wanted);
  const { scale, means } = meansOnScale(valued, wanted, view.bests);
  const cells = runs.map((run): SweepCell => {
    const { mean, maxTimeMs, failures } = summarise(run);
    return {
      run: run.header.id,
      group,
      params: Object.fromEntries(names.map((name) => [name, run.header.params[name]])),
      timeLimitMs: limits.timeMs,
      slowdown: limits.slowdown,
      mean,
      value: means[valued.indexOf(run)] ?? null,
      scale,
      maxTimeMs,
      failures,
      truncated: run.cases.some(isTruncated),
      withinMargin: (maxTimeMs ?? 0) <= (1 - (view.margin ?? 0)) * limits.timeMs,
      top: false,
      best: false,
      tied: false,
      recommended: false,
    };
  });
  const sign = direction(scale, problem.objective);
  const runOf = (cell: SweepCell): Run => runs[cells.indexOf(cell)];
  const against = (baseline: SweepCell, others: SweepCell[]): Comparison[] =>
    compareRuns([baseline, ...others].map(runOf), { scale }, view.bests);
  // Means are rounded, so two that are equal may still hide a difference.
  const ordered = cells
    .filter(({ value }) => value !== null)
    .sort(
      (a, b) =>
        sign * ((b.value ?? 0) - (a.value ?? 0) || against(a, [b])[0].meanDiff) ||
        (a.maxTimeMs ?? 0) - (b.maxTimeMs ?? 0),
    );
  const isSound = (run: Run): boolean =>
    judged(run).every((record) => record.score !== null && !isTruncated(record)) &&
    runs.every((other) => passedWhereUnjudged(run, other).length === 0);
  const sound = ordered.filter((cell) => isSound(runOf(cell)));
  if (ordered.length > 0) ordered[0].top = true;
  if (sound.length === 0) return cells;
  const safe = sound.filter(({ withinMargin }) => withinMargin);
  const rawDisagrees = (among: SweepCell[]): boolean => {
    const totals = among.length < 2 ? [] : meansOnScale(among.map(runOf), "raw").means;
    return totals.some((total) => order(problem.objective, total, totals[0]) > 0);
  };
  if (wanted === undefined && [sound, safe].some(rawDisagrees)) {
    sound[0].needsScale = true;
    return cells;
  }
  sound[0].best = true;
  if (safe.length > 0) safe[0].recommended = true;
  if (safe.length > 1) [safe[0].lead] = against(safe[1], [safe[0]]);
  const comparisons = sound.length > 1 ? against(sound[0], sound.slice(1)) : [];
  for (const [at, { conclusion, pairs }] of comparisons.entries())
    sound[at + 1].tied = conclusion === "undecided" && pairs > 0;
  return cells;
}

/** The cells for all seeds, and then those for each group of `view.by`. */
export function sweepMatrix(
  runs: readonly Run[],
  names: readonly string[],
  view: SweepView,
): SweepCell[] {
  const parts: [string | null, readonly Run[]][] = [[null, runs]];
  if (view.by != null && runs.some(({ cases }) => cases.length > 0)) {
    const bySeed = [
      ...groupBy(
        runs.flatMap(({ cases }) => cases),
        ({ seed }) => seed,
      ),
    ];
    for (const { labels, items } of splitByAll(bySeed, parseBy(view.by, runs), ([, cases], name) =>
      figureOf(cases, name),
    )) {
      const seeds = new Set(items.map(([seed]) => seed));
      parts.push([
        labels.join(", "),
        runs.map((run) => ({ ...run, cases: run.cases.filter(({ seed }) => seeds.has(seed)) })),
      ]);
    }
  }
  return parts.flatMap(([group, part]) =>
    [...groupBy(part, ({ header }) => limitKeyOf(header)).values()].flatMap((each) =>
      column(each, names, group, view),
    ),
  );
}

/** A sweep's cells. `view` may ask for another margin, scale or grouping than the sweep was made with. */
export function cellsOf({ study, runs }: SweepResult, view: SweepView = {}): SweepCell[] {
  return sweepMatrix(runs, Object.keys(study.grid[0]), {
    margin: view.margin ?? study.margin,
    by: view.by ?? study.by,
    scale: view.scale ?? study.scale ?? study.template.scale,
    bests: view.bests,
  });
}
