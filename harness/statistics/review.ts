import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { AgainstBest } from "./against-best.ts";
import { againstBest, casesAgainstBest } from "./against-best.ts";
import type { Bests } from "./best-scores.ts";
import type { Change } from "./change.ts";
import { changeBetween } from "./change.ts";
import type { Comparison } from "./compare.ts";
import type { MarginCheck } from "./conditions.ts";
import { checkMargin } from "./conditions.ts";
import type { DuelResult } from "./duel.ts";
import { parseBy } from "./groups.ts";
import type { ComparedPair } from "./main-comparison.ts";
import type { MetricSummary } from "./metrics.ts";
import { inputMetricNames, solverMetricSummaries } from "./metrics.ts";
import type { Scoring } from "./scoring.ts";
import type { SearchFinding } from "./search-faults.ts";
import type { GroupSummary, WeakGroup, WeakSeed } from "./weakness.ts";
import { groupSummaries, outlyingSeed, weakestGroup, weakSeeds } from "./weakness.ts";

/** What `show` can be asked about each run. */
export interface Questions {
  /** One metric, or two with a comma between them. */
  by?: string;
  /** How many of the seeds that are furthest below their best to list. */
  worst?: number;
  /** Summarise the solver's own metrics. */
  metrics?: boolean;
  /** The share of the time limit that should be left free. */
  margin?: number;
}

/** One run beside the other stored runs. The last five fields answer `Questions`. */
export interface RunReview {
  previous?: Change;
  againstBest: AgainstBest;
  outlyingSeed?: WeakSeed;
  weakestGroup?: WeakGroup;
  groups?: GroupSummary[];
  worst?: WeakSeed[];
  solverMetrics?: MetricSummary[];
  searchFindings?: SearchFinding[];
  margin?: MarginCheck;
}

export interface Review {
  /** With the metrics of `[problem] measure`. */
  runs: Run[];
  /** By the name of the problem. */
  scoring: Map<string, Scoring>;
  /** In the order of `runs`. */
  reviews: RunReview[];
  /** For each run, the one that `previous` compares it with. */
  predecessors: (Run | undefined)[];
  /** The runs whose language `debug` knows. */
  debuggable: Run[];
  /** Set for the two runs of `--until-decided`. */
  duel?: DuelResult;
  /** For other runs of one problem: the comparison that says most about them. */
  compared?: ComparedPair;
}

/** A finished run, and how it compares with the best of the others. */
export interface WatchedRun {
  run: Run;
  /** Null if there is no other run to compare it with. */
  best: { run: Run; comparison: Comparison } | null;
}

export interface RunContext {
  scale: Scale | undefined;
  /** The best scores now, and as they were when the run's command ended. */
  bests: Bests;
  earlierBests: Bests;
  predecessor: Run | undefined;
}

export function reviewRun(run: Run, context: RunContext, questions: Questions): RunReview {
  const { scale, bests, earlierBests, predecessor } = context;
  const { by, worst, metrics, margin } = questions;
  const cases = casesAgainstBest(run, bests);
  const inputNames = inputMetricNames(run, predecessor);
  return {
    previous: predecessor && changeBetween(predecessor, run, { scale, bests }),
    againstBest: againstBest(run.header, cases, earlierBests),
    outlyingSeed: outlyingSeed(cases, inputNames),
    weakestGroup: weakestGroup(cases, inputNames),
    groups: by === undefined ? undefined : groupSummaries(run, bests, parseBy(by, [run])),
    worst:
      worst === undefined
        ? undefined
        : weakSeeds(cases, run.header.problem.objective, scale, inputNames).slice(0, worst),
    solverMetrics: metrics ? solverMetricSummaries(run) : undefined,
    margin: margin === undefined ? undefined : checkMargin(run, margin),
  };
}
