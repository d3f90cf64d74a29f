import type { Params } from "../../contracts/index.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import { formatSeeds } from "../model/seeds.ts";
import { firstClassRun, realsOf, type TuneResult, type TuneStudy } from "../model/study.ts";
import { asConstants, asFunctions } from "../programs/constants.ts";
import type { Comparison } from "../statistics/compare.ts";
import { Beliefs } from "./beliefs.ts";
import {
  type CaseFailure,
  type Confirmation,
  confirm,
  confirmingIndexes,
  contest,
  failuresOf,
} from "./confirmation.ts";
import { beliefsToReport, type Effect, effectsOf } from "./effects.ts";
import { estimatedGain, type Gain, measuredGain } from "./gains.ts";
import { observe } from "./observations.ts";
import { isDefaults } from "./search.ts";
import { scaleOf, searchOf, splitRuns, trialsOf, winnerParamsOf } from "./stored-search.ts";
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
export interface TuneOutcome extends Confirmation {
  scale: Scale;
  /** `broke` says that it is out, for its `failures`. `isFinal` says that it ran in the search's last round. */
  candidates: (Gain & {
    run: string;
    params: Params;
    seeds: number;
    broke: boolean;
    failures: CaseFailure[];
    isDefault: boolean;
    isFinal: boolean;
  })[];
  /** Only the tuned parameters. Null if every candidate failed or was truncated. */
  winner: Params | null;
  isDefault: boolean;
  /** The winner as constants of the solver's language. */
  constants: { language: string; lines: string[] };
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
  const scale = scaleOf(study, racing);
  const { all, badSeeds } = observe(search, trials);
  const leader = study.raced === null ? winnerOf(new Beliefs(search, all)) : null;
  const winner = leader === null ? stored : trials[leader].params;
  const beliefs = winner && beliefsToReport(search, all, winner);
  const failures = racing.map(failuresOf);
  const risks = beliefs ?? new Beliefs(search, all);
  const broke = all.map((each) => risks.broke(each));
  const sound = all.filter(
    ({ trial, loss }, at) => loss !== null && !broke[at] && isDefaults(search, trial),
  );
  return {
    scale,
    candidates: trials.map((trial, at) => ({
      run: racing[at].header.id,
      params: trial.params,
      seeds: racing[at].cases.length,
      ...(measuredGain(search, scale, trials, trial) ??
        estimatedGain(sound.length > 0 && all[at].loss !== null ? beliefs : null, scale, trial)),
      broke: broke[at],
      failures: failures[at].filter(({ seed }) => !badSeeds.includes(seed)),
      isDefault: isDefaults(search, trial),
      isFinal: trial.isFinal,
    })),
    winner,
    isDefault: leader === null ? study.winner === 0 : isDefaults(search, trials[leader]),
    badSeeds: badSeeds.flatMap(
      (seed) => failures.flat().find((failure) => failure.seed === seed) ?? [],
    ),
    effects: beliefs && winner ? effectsOf(beliefs, winner) : [],
  };
}

export function outcomeOf(result: TuneResult): TuneOutcome {
  const { study, runs } = result;
  const searched = searchOutcome(study, splitRuns(result).racing, winnerParamsOf(study));
  const constants = asConstants(study.template, searched.winner ?? {}, realsOf(study));
  const found = { ...searched, constants, split: splitOf(result) };
  const [defaults, winner] = confirmingIndexes(study).map((index) =>
    runs.find(({ header }) => header.index === index),
  );
  if (defaults === undefined || winner === undefined)
    return { ...found, confirmation: null, newFailures: [], confirmed: false };
  const { badSeeds, ...rest } = confirm(study, defaults, winner);
  return { ...found, ...rest, badSeeds: [...found.badSeeds, ...badSeeds] };
}
