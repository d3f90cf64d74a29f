import type { Params } from "../../contracts/index.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import { formatSeeds } from "../model/seeds.ts";
import type { TuneResult, TuneStudy } from "../model/study.ts";
import { firstClassRun, realsOf } from "../model/study.ts";
import { asConstants, asFunctions } from "../programs/constants.ts";
import type { Comparison } from "../statistics/compare.ts";
import { mean } from "../statistics/scores.ts";
import type { CaseFailure } from "./confirmation.ts";
import { confirm, confirmingIndexes, contest, failuresOf } from "./confirmation.ts";
import type { Effect } from "./effects.ts";
import { effectsOf, Losses } from "./effects.ts";
import { encode } from "./space.ts";
import { searchOf, splitRuns, trialsOf, winnerParamsOf } from "./stored-search.ts";
import { isInside, Surface } from "./surface.ts";
import { winnerOf } from "./winner.ts";

/** One setting for each class of input, against one for all. */
export interface Split {
  metric: string;
  classes: { label: string; params: Params }[];
  /** On fresh seeds. Null if every class has the common setting, or if the tuning is not finished. */
  comparison: Comparison | null;
  kept: boolean;
  /** If it is kept: the same as functions in the solver's language. */
  code: string | null;
}

/** What a tuning has found so far. */
export interface TuneOutcome {
  scale: Scale;
  /** `gain` is over the defaults, on the tuning's scale; positive is better. `broke` says that it is out, for its `failures`. */
  candidates: {
    run: string;
    params: Params;
    seeds: number;
    gain: number | null;
    broke: boolean;
    failures: CaseFailure[];
    isDefault: boolean;
  }[];
  /** Only the tuned parameters. Null if every candidate failed or was truncated. */
  winner: Params | null;
  isDefault: boolean;
  /** The winner as constants of the solver's language. */
  constants: { language: string; lines: string[] };
  /** The winner against the defaults, on seeds that it was not tuned on. */
  confirmation: Comparison | null;
  /** Those of the seeds on which the winner failed, and the defaults did not. */
  newFailures: CaseFailure[];
  /** Whether it won on those seeds, and failed on no more of them than the defaults. */
  confirmed: boolean;
  /** The seeds on which every setting failed. They count for none. */
  badSeeds: CaseFailure[];
  effects: Effect[];
  split: Split | null;
}

function splitOf({ study, runs }: TuneResult): Split | null {
  const { by, classWinners } = study;
  if (by === undefined || classWinners === undefined) return null;
  const classes = by.classes.map(({ label }, at) => ({ label, params: classWinners[at] }));
  const first = firstClassRun(study);
  const single = runs.find(({ header }) => header.index === first - 1);
  const parts = runs.filter(({ header }) => header.index >= first);
  if (!study.complete || single === undefined || parts.length === 0)
    return { metric: by.metric, classes, comparison: null, kept: false, code: null };
  const cases = parts.flatMap((run) => run.cases);
  const joined: Run = {
    header: { ...parts[0].header, seeds: formatSeeds(cases.map(({ seed }) => seed)) },
    cases,
    pending: [],
  };
  const [comparison, kept] = contest(study, single, joined);
  const { template, space } = study;
  const settings = classWinners.map((params) => ({ ...template.params, ...params }));
  const names = space.map(({ name }) => name);
  const lines = asFunctions(template, by.metric, by.classes, settings, names, realsOf(study));
  return { metric: by.metric, classes, comparison, kept, code: kept ? lines.join("\n") : null };
}

function searchOutcome(
  study: TuneStudy,
  racing: readonly Run[],
  stored: Params | null,
): Pick<TuneOutcome, "scale" | "candidates" | "winner" | "isDefault" | "badSeeds" | "effects"> {
  const [search, trials] = [searchOf(study, racing), trialsOf(study, racing)];
  const surface = new Surface(search, trials);
  const { all, badSeeds, areShares } = surface.observations;
  const leader = study.raced === null ? winnerOf(search, surface) : null;
  const winner = leader === null ? stored : trials[leader].params;
  const hasModel =
    winner !== null &&
    isInside(encode(search.space, winner)) &&
    all.some(({ loss }) => loss !== null);
  const losses = hasModel ? new Losses(search, trials, surface, winner) : null;
  const unit =
    search.scale === "raw" && areShares
      ? mean(trials.slice(-5).flatMap(({ cases }) => cases.flatMap(({ score }) => score ?? []))) ||
        1
      : 1;
  const lost = losses?.ofTrials(search.space) ?? all.map(({ loss }) => loss);
  const gains = lost.map((loss) =>
    loss === null || lost[0] === null ? null : unit * (lost[0] - loss),
  );
  const failures = racing.map(failuresOf);
  return {
    scale: search.scale,
    candidates: racing.map(({ header, cases }, at) => ({
      run: header.id,
      params: trials[at].params,
      seeds: cases.length,
      gain: racing[0].header.index === 0 ? gains[at] : null,
      broke: all[at].failures > 0 && !surface.isSafe(all[at]),
      failures: failures[at].filter(({ seed }) => !badSeeds.includes(seed)),
      isDefault: header.index === 0,
    })),
    winner,
    isDefault: (leader === null ? study.winner : racing[leader].header.index) === 0,
    badSeeds: badSeeds.flatMap(
      (seed) => failures.flat().find((failure) => failure.seed === seed) ?? [],
    ),
    effects: losses === null || winner === null ? [] : effectsOf(search, losses, winner, unit),
  };
}

export function outcomeOf(result: TuneResult): TuneOutcome {
  const { study, runs } = result;
  const searched = searchOutcome(study, splitRuns(result).racing, winnerParamsOf(study));
  const constants = asConstants(study.template, searched.winner ?? {}, realsOf(study));
  const found = { ...searched, constants };
  const [defaults, winner] = confirmingIndexes(study).map((index) =>
    runs.find(({ header }) => header.index === index),
  );
  const split = splitOf(result);
  if (defaults === undefined || winner === undefined)
    return { ...found, confirmation: null, newFailures: [], confirmed: false, split };
  const { badSeeds, ...rest } = confirm(study, defaults, winner);
  return { ...found, ...rest, badSeeds: [...found.badSeeds, ...badSeeds], split };
}
