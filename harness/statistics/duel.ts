/** `run A B --until-decided`: two runs that are compared after every seed. */

import type { Objective } from "../../contracts/index.ts";
import type { CaseRecord } from "../model/case.ts";
import type { ExactScore } from "../model/counted-cases.ts";
import { countedCase, exactScore } from "../model/counted-cases.ts";
import type { Run, RunHeader, StoppingRule } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import { parseSeedList } from "../model/seeds.ts";
import type { Difference } from "./differences.ts";
import { boundedDifference, differenceOn, fewDominate, whoFailed } from "./differences.ts";
import type { Doubt, ScorePair } from "./doubts.ts";
import { doubtOf, failuresIn } from "./doubts.ts";
import type { Finding } from "./findings.ts";
import { gainOf } from "./gain.ts";
import { direction, nearestScale } from "./scales.ts";
import { order } from "./scores.ts";
import type { Decision } from "./sequential.ts";
import { SequentialTest } from "./sequential.ts";

/** The second run against the first, as it was when the test stopped. */
export interface DuelResult extends Omit<Finding, "moreSeeds"> {
  run: string;
  baseline: string;
  scale: Scale;
  /** The scale that was asked for, if it has no value for some case and so is not the one used. */
  wantedScale?: Scale;
  /** Null if the seeds ran out first, or if there is a `doubt`. */
  decision: Decision | null;
  tolerance: number;
  /** How often the run may still fail on a seed where the baseline does not. */
  possibleFailureRate: number;
}

/** A sequential test of pairs of scores. It starts again on another scale if its own has no value for one. */
export class ScoreTest {
  test: SequentialTest;
  scale: Scale;
  readonly pairs: ScorePair[] = [];
  private readonly objective: Objective;
  readonly wanted: Scale | undefined;
  private readonly rule: Partial<StoppingRule>;
  private least = Number.POSITIVE_INFINITY;
  private failed = false;

  constructor(objective: Objective, wanted: Scale | undefined, rule: Partial<StoppingRule>) {
    this.objective = objective;
    this.wanted = wanted;
    this.rule = rule;
    this.scale = nearestScale(wanted, objective, this.least, false);
    this.test = new SequentialTest(rule);
  }

  add(baseline: ExactScore, run: ExactScore): void {
    this.pairs.push([baseline, run]);
    this.least = Math.min(this.least, Number(baseline ?? this.least), Number(run ?? this.least));
    this.failed ||= baseline === null || run === null;
    const scale = nearestScale(this.wanted, this.objective, this.least, this.failed);
    if (scale !== this.scale) {
      this.scale = scale;
      this.test = new SequentialTest(this.rule);
    }
    for (const pair of this.pairs.slice(this.test.differences.length)) {
      // Only the last seed may decide: the earlier ones did not, on the scale that was used then.
      this.test.decision = null;
      this.test.add(this.differenceOf(...pair));
    }
  }

  /** What keeps the test's decision from standing. */
  doubt(): Doubt | undefined {
    const { decision } = this.test;
    const lead = Number(decision === "better") - Number(decision === "worse");
    return doubtOf(lead, this.pairs, this.wanted, this.objective);
  }

  private differenceOf(baseline: ExactScore, run: ExactScore): Difference {
    if (this.wanted !== undefined || this.scale !== "relative")
      return differenceOn(this.scale, this.objective, baseline, run);
    const gain = boundedDifference(this.objective, baseline, run);
    return { gain, size: 1, failureCost: 1, failed: whoFailed(baseline, run) };
  }
}

/** Gives cases to a test in the order of the seeds. The order of finishing would favour quick cases. */
export class Duel {
  private readonly scores: ScoreTest;
  private readonly headers: RunHeader[];
  private readonly seeds: readonly string[];
  private readonly records: Map<string, CaseRecord>[];
  private next = 0;

  /** `scale` replaces the one that the runs were made with. */
  constructor(runs: readonly Run[], scale?: Scale) {
    this.headers = runs.map(({ header }) => header);
    const { untilDecided: rule, problem, seeds } = this.headers[0];
    this.scores = new ScoreTest(problem.objective, scale ?? rule?.scale, rule ?? {});
    this.seeds = parseSeedList(seeds);
    this.records = runs.map(({ cases }) => new Map(cases.map((record) => [record.seed, record])));
    this.advance();
  }

  get decided(): boolean {
    return this.scores.test.decision !== null;
  }

  add({ index }: RunHeader, record: CaseRecord): void {
    this.records[index].set(record.seed, record);
    this.advance();
  }

  result(): DuelResult {
    const [baseline, run] = this.headers;
    const { objective } = baseline.problem;
    const { test, scale, wanted, pairs } = this.scores;
    const doubt = this.scores.doubt();
    const decision = doubt === undefined ? test.decision : null;
    const count = (sign: number): number =>
      pairs.filter(([before, after]) => order(objective, after, before) === sign).length;
    const sign = direction(scale, objective);
    const [low, high] = test.interval().map((end) => sign * end);
    const meanDiff = sign * test.meanOf("gain") + 0;
    const ci: Finding["ci"] = [Math.min(low, high), Math.max(low, high)];
    return {
      run: run.id,
      baseline: baseline.id,
      scale,
      wantedScale: wanted === scale ? undefined : wanted,
      pairs: pairs.length,
      meanDiff,
      ci,
      gain: gainOf({ meanDiff, ci, size: test.meanOf("size") }, scale, objective),
      p: test.p,
      wins: count(1),
      ties: count(0),
      losses: count(-1),
      failed: failuresIn(pairs),
      fewSeedsDominate: fewDominate(test.differences),
      conclusion: decision === "better" || decision === "worse" ? decision : "undecided",
      decision,
      doubt,
      tolerance: baseline.untilDecided?.tolerance ?? 0,
      possibleFailureRate: test.possibleFailureRate("run"),
    };
  }

  private advance(): void {
    for (; !this.decided; this.next++) {
      const [baseline, run] = this.records.map((records) => records.get(this.seeds[this.next]));
      if (baseline === undefined || run === undefined) return;
      // Both have the same input and judge, so a JE of one alone is a failure of that one.
      if ([baseline, run].every(({ verdict, toolFailed }) => verdict === "JE" || toolFailed))
        continue;
      const { problem } = this.headers[0];
      this.scores.add(
        exactScore(countedCase(baseline, problem)),
        exactScore(countedCase(run, problem)),
      );
    }
  }
}

/** Whether these are the two runs of one `run --until-decided`, in their order. */
export function isDuel(runs: readonly Run[]): boolean {
  return (
    runs.length === 2 &&
    runs.every(
      ({ header }, at) =>
        header.untilDecided && header.batch === runs[0].header.batch && header.index === at,
    )
  );
}

/** What `run --until-decided` found, or would find, for two runs. The scale is by default the contest's. */
export function duelResult(runs: readonly Run[], { scale }: { scale?: Scale } = {}): DuelResult {
  const own = runs[0].header.untilDecided?.scale;
  const contests = runs.findLast(({ header }) => header.scale)?.header.scale;
  return new Duel(runs, scale ?? own ?? contests).result();
}
