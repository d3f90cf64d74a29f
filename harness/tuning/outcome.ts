import type { Params } from "../../contracts/index.ts";
import { parseSeeds } from "../config/seeds.ts";
import { type Comparison, compare } from "../statistics/compare.ts";
import type { Scale } from "../statistics/scales.ts";
import { isTruncated } from "../statistics/scores.ts";
import type { Run, TuneStudy } from "../store/format.ts";
import { type Candidate, estimate } from "./estimates.ts";
import { type Race, winnerOf } from "./race.ts";

export interface TuneResult {
  study: TuneStudy;
  /** The candidates in the order of their proposal; then the defaults and the winner on fresh seeds. */
  runs: Run[];
}

/** What a tuning has found so far. */
export interface TuneOutcome {
  scale: Scale;
  /** `gain` is over the defaults, on the tuning's scale; positive is better. */
  candidates: { run: string; params: Params; seeds: number; gain: number | null; broke: boolean }[];
  /** The tuned parameters alone. Null if every candidate broke a rule. */
  winner: Params | null;
  isDefault: boolean;
  /** The winner against the defaults, on seeds that it was not tuned on. */
  confirmation: Comparison | null;
  /** Whether it won there, and broke no rule there. */
  confirmed: boolean;
}

const brokeRule = ({ cases }: Run): boolean =>
  cases.some(
    (record) => isTruncated(record) || (record.verdict !== "OK" && record.verdict !== "JE"),
  );

function splitRuns({ study, runs }: TuneResult): { racing: Run[]; confirming: Run[] } {
  const count = study.raced ?? runs.length;
  return { racing: runs.slice(0, count), confirming: runs.slice(count) };
}

export function candidatesOf({ space }: TuneStudy, runs: readonly Run[]): Candidate[] {
  return runs.map((run) => ({
    params: Object.fromEntries(space.map(({ name }) => [name, run.header.params[name]])),
    scores: run.cases.map(({ verdict, score }) => (verdict === "JE" ? undefined : score)),
    broke: brokeRule(run),
  }));
}

export function raceOf(study: TuneStudy, candidates: readonly Candidate[]): Race {
  const { space, template } = study;
  const least = candidates.reduce(
    (low, { scores }) => scores.reduce<number>((a, b) => Math.min(a, b ?? a), low),
    1,
  );
  const meaningless =
    (study.scale === "relative" && least < 0) || (study.scale === "log" && least <= 0);
  return {
    space,
    objective: template.problem.objective,
    scale: meaningless ? "raw" : study.scale,
    defaults: Object.fromEntries(space.map(({ name }) => [name, template.params[name]])),
    seeds: parseSeeds(template.seeds).length,
    jobs: template.jobs,
  };
}

export function outcomeOf(result: TuneResult): TuneOutcome {
  const { study } = result;
  const { racing, confirming } = splitRuns(result);
  const candidates = candidatesOf(study, racing);
  const race = raceOf(study, candidates);
  const estimates = estimate(candidates, race.objective, race.scale);
  const winner = study.raced === null ? winnerOf(race, candidates) : study.winner;
  const { scale } = raceOf(study, candidatesOf(study, result.runs));
  const [confirmation = null] =
    study.complete && confirming.length === 2 ? compare(confirming, { scale }) : [];
  return {
    scale: race.scale,
    candidates: candidates.map(({ params, scores, broke }, at) => {
      const { value } = estimates[at];
      const gain = value === null ? null : value - (estimates[0].value ?? 0);
      return { run: racing[at].header.id, params, seeds: scores.length, gain, broke };
    }),
    winner: winner === null ? null : candidates[winner].params,
    isDefault: winner === 0,
    confirmation,
    confirmed: confirmation?.conclusion === "better" && !brokeRule(confirming[1]),
  };
}
