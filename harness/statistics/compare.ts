import type { CaseRecord } from "../model/case.ts";
import { historyOf } from "../model/digest.ts";
import { at, UsageError } from "../model/errors.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import { BestScores, type Bests } from "./best-scores.ts";
import { judgeChange } from "./change.ts";
import { cancellingRate, possibleRate } from "./failure-rate.ts";
import type { Finding, Pair, Row, Terms } from "./findings.ts";
import { find, isJudged, pairsOf, scoresIn } from "./findings.ts";
import { figureNames, figureOf, parseBy, splitByAll } from "./groups.ts";
import { pairedTest } from "./paired-test.ts";
import { checkScale, direction, scaleFor } from "./scales.ts";
import { mean, passedWhereUnjudged, type Score, sharedCases, sum } from "./scores.ts";
import { parseWhere } from "./where.ts";

export interface CompareOptions {
  /** By default the contest's scale, if the runs have one. */
  scale?: Scale;
  /** One metric, or two with a comma between them. */
  by?: string;
  where?: string;
}

export interface Comparison extends Finding {
  run: string;
  baseline: string;
  scale: Scale;
  /** The scale that was asked for, if it has no value for some case and so is not the one used. */
  wantedScale?: Scale;
  /** Seeds of both that make no pair: unfinished, JE, or with another input. */
  dropped: number;
  /** The seeds on which the run lost most. */
  worst: { seed: string; baseline: Score; score: Score; diff: number }[];
  /** A few seeds that carry most of the difference, if there are such. */
  dominant: string[];
  /** The highest rate at which the run may fail on seeds that the baseline passes, with 95% confidence. */
  possibleFailureRate: number;
  /** The rate that would cancel the run's gain. Null if it has no gain, or if that rate is ruled out. */
  cancellingFailureRate: number | null;
  groups?: (Finding & { group: string })[];
  warnings: string[];
}

const WORST_SEEDS = 5;
const FEW_SEEDS = 3;
const MIN_PAIRS_FOR_DOMINANCE = 8;

function failureRisk(
  pairs: readonly Pair[],
): Pick<Comparison, "possibleFailureRate" | "cancellingFailureRate"> {
  const others = pairs.filter(({ failed }) => failed !== "run");
  const possibleFailureRate = possibleRate(pairs.length - others.length, pairs.length);
  const { mean: gain, ci } = pairedTest(others.map((pair) => pair.gain));
  const cost = mean(pairs.map(({ failureCost }) => failureCost));
  // The gain is uncertain too, so it is the lowest likely gain that must survive.
  const atRisk =
    sum(pairs.map((pair) => pair.gain)) > 0 && cancellingRate(ci[0], cost) <= possibleFailureRate;
  return { possibleFailureRate, cancellingFailureRate: atRisk ? cancellingRate(gain, cost) : null };
}

function dominantSeeds(pairs: readonly Pair[]): string[] {
  if (pairs.length < MIN_PAIRS_FOR_DOMINANCE) return [];
  const sorted = pairs.toSorted((a, b) => Math.abs(b.diff) - Math.abs(a.diff));
  let rest = sum(pairs.map(({ diff }) => Math.abs(diff))) / 2;
  const few = sorted.slice(0, Math.min(FEW_SEEDS, Math.ceil(pairs.length / 10)));
  const last = few.findIndex(({ diff }) => {
    rest -= Math.abs(diff);
    return rest < 0;
  });
  return few.slice(0, last + 1).map(({ cases }) => cases[0].seed);
}

function checkOneProblem([first, ...others]: readonly Run[]): void {
  if (others.length === 0) throw new UsageError("a comparison needs two runs or more");
  const name = ({ header }: Run): string => `${header.problem.name} (${header.problem.objective})`;
  const odd = others.find((run) => name(run) !== name(first));
  if (odd === undefined) return;
  throw new UsageError(
    `runs of different problems cannot be compared: ${first.header.id} is of ${name(first)}, and ${odd.header.id} of ${name(odd)}`,
  );
}

function countDropped(baseline: Run, run: Run, pairs: number): number {
  const seedsOf = ({ cases, pending }: Run): string[] => [
    ...cases.map(({ seed }) => seed),
    ...pending,
  ];
  const planned = new Set(seedsOf(baseline));
  return seedsOf(run).filter((seed) => planned.has(seed)).length - pairs;
}

/** The rows of two runs: those that both have judged, and those where one is JE and the other has a score. */
function rowsOf(baseline: Run, run: Run): Row[] {
  const unjudged = (record: CaseRecord): CaseRecord => ({ ...record, verdict: "JE", score: null });
  return [
    ...sharedCases([baseline, run]),
    ...passedWhereUnjudged(run, baseline).map((record) => [record, unjudged(record)]),
    ...passedWhereUnjudged(baseline, run).map((record) => [unjudged(record), record]),
  ];
}

/** For each run after the first, its rows and its judged pairs with the first; and how they are scored. */
export function pairUp(
  runs: readonly Run[],
  options: CompareOptions,
  stored?: Bests,
): { terms: Terms; rows: Row[][]; sets: Pair[][]; dropped: number[] } {
  checkOneProblem(runs);
  const [baseline, ...others] = runs;
  const { objective } = baseline.header.problem;
  const { where } = options;
  const filter =
    where === undefined ? null : at("--where", () => parseWhere(where, figureNames(runs)));
  const shared = others.map((run) => rowsOf(baseline, run));
  const rows = shared.map((all) =>
    all.filter((cases) => filter?.test((name) => figureOf(cases, name)) ?? true),
  );
  const scores = scoresIn(rows.flat().filter(isJudged));
  const set = options.scale ?? runs.findLast(({ header }) => header.scale)?.header.scale;
  if (set !== undefined) checkScale(set, scores);
  const bests = stored ?? new BestScores(historyOf(runs), objective);
  const terms = { objective, set, scale: scaleFor(set, objective, scores), bests };
  return {
    terms,
    rows,
    sets: rows.map((own) => pairsOf(own.filter(isJudged), terms)),
    dropped: others.map((run, place) =>
      countDropped(baseline, run, shared[place].filter(isJudged).length),
    ),
  };
}

/** Compares each run after the first with the first, on the inputs that the two share. */
export function compareRuns(
  runs: readonly Run[],
  options: CompareOptions = {},
  stored?: Bests,
): Comparison[] {
  const { terms, rows, sets, dropped } = pairUp(runs, options, stored);
  const { objective, set, scale } = terms;
  const [{ header: baseline }, ...others] = runs;
  const by = options.by === undefined ? [] : parseBy(options.by, runs);
  const split = rows.map((own) => (by.length === 0 ? [] : splitByAll(own, by, figureOf)));
  const inGroups = find(
    split.flat().map(({ items }) => items),
    terms,
  );

  return find(rows, terms).map((finding, place) => {
    const pairs = sets[place];
    const sign = direction(scale, objective);
    const lost = pairs
      .filter(({ diff }) => diff * sign < 0)
      .sort((a, b) => sign * (a.diff - b.diff));
    const varying = by.find((name) =>
      pairs.some(({ cases }) =>
        cases.some(
          (one) => (figureOf([one], name) ?? figureOf(cases, name)) !== figureOf(cases, name),
        ),
      ),
    );
    const judge = judgeChange(baseline, others[place].header);
    const withJudge = (own: Finding): Finding =>
      judge === null ? own : { ...own, conclusion: "undecided", doubt: judge, moreSeeds: null };
    const warnings = [
      scale !== (set ?? scale) &&
        `the ${set} scale has no value for a failed case, so the ${scale} scale is used.`,
      varying !== undefined &&
        `${varying} is not a property of the input. The groups use the baseline's value, so they can mislead.`,
    ];
    const groups = inGroups
      .splice(0, split[place].length)
      .map((each, at) => ({ group: split[place][at].labels.join(", "), ...withJudge(each) }));
    return {
      run: others[place].header.id,
      baseline: baseline.id,
      scale,
      wantedScale: set === scale ? undefined : set,
      ...withJudge(finding),
      dropped: dropped[place],
      worst: lost.slice(0, WORST_SEEDS).map(({ cases, diff }) => ({
        seed: cases[0].seed,
        baseline: cases[0].score,
        score: cases[1].score,
        diff,
      })),
      dominant: dominantSeeds(pairs),
      ...failureRisk(pairs),
      groups: by.length === 0 ? undefined : groups,
      warnings: warnings.filter((warning) => warning !== false),
    };
  });
}
