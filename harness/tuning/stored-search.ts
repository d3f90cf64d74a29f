/** Reads a stored tuning as a search and its trials. */

import type { Params } from "../../contracts/index.ts";
import type { CaseRecord } from "../model/case.ts";
import { countedCase } from "../model/counted-cases.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import { parseSeedList } from "../model/seeds.ts";
import {
  type EarlierResult,
  type TuneResult,
  type TuneStudy,
  tunedParams,
} from "../model/study.ts";
import { isTruncated, mean } from "../statistics/scores.ts";
import { observe } from "./observations.ts";
import { isDefaults, type Search, type Trial } from "./search.ts";

/** How many of an earlier tuning's settings a new one starts from. */
const MAX_EARLIER = 100;
/** Until a build has been timed, it is taken to last as long as this many cases. */
const FIRST_BUILD_COST = 2;

/**
 * The cases that count for a setting. A search that was cut short does not show what its setting is
 * worth, so it has no score. Nor has a JE, unless it came before there was an input.
 */
export function casesOf({ header, cases }: Run): CaseRecord[] {
  return cases
    .filter(({ verdict, inputHash, timeMs }) => verdict !== "JE" || (inputHash ?? timeMs) !== null)
    .map((record) =>
      isTruncated(record) ? { ...record, score: null } : countedCase(record, header.problem),
    );
}

export function splitRuns({ study, runs }: TuneResult): { racing: Run[]; confirming: Run[] } {
  const isRacing = ({ header }: Run): boolean => study.raced === null || header.index < study.raced;
  return { racing: runs.filter(isRacing), confirming: runs.filter((run) => !isRacing(run)) };
}

export function defaultsOf(study: TuneStudy): Params {
  return tunedParams(study, study.template.params);
}

/** Null until the search has ended, and if every setting failed. */
export function winnerParamsOf(study: TuneStudy): Params | null {
  return study.winner === 0 ? defaultsOf(study) : (study.winnerParams ?? null);
}

/** The tuning's scale, unless that has no meaning for some score. */
export function scaleOf({ scale = "relative" }: TuneStudy, runs: readonly Run[]): Scale {
  const isBad = (score: number): boolean =>
    (scale === "relative" && score < 0) || (scale === "log" && score <= 0);
  return runs.some(({ cases }) => cases.some(({ score }) => score !== null && isBad(score)))
    ? "raw"
    : scale;
}

/** Whether each new setting has a build of its own. */
export function needsBuilds({ space, template: { program } }: TuneStudy): boolean {
  const marked =
    (program.kind === "command" && program.buildSteps.length > 0 && program.constants?.marked) ||
    [];
  return marked.some(({ name }) => space.some((each) => each.name === name));
}

function searchedScaleOf(study: TuneStudy, runs: readonly Run[]): Search["scale"] {
  const scale = scaleOf(study, runs);
  return scale === "rank" ? searchedScaleOf({ ...study, scale: "relative" }, runs) : scale;
}

export function searchOf(study: TuneStudy, racing: readonly Run[]): Search {
  const { space, template, by, builds, earlier = [] } = study;
  const caseMs = mean(racing.flatMap(({ cases }) => cases.flatMap(({ timeMs }) => timeMs ?? [])));
  return {
    space,
    objective: template.problem.objective,
    scale: searchedScaleOf(study, racing),
    defaults: defaultsOf(study),
    classes: (by?.classes ?? [template]).map(({ seeds }) => parseSeedList(seeds)),
    jobs: template.jobs,
    buildCost:
      builds && caseMs > 0
        ? builds.ms / builds.count / caseMs
        : needsBuilds(study)
          ? FIRST_BUILD_COST
          : undefined,
    earlier,
  };
}

export function trialsOf(study: TuneStudy, racing: readonly Run[]): Trial[] {
  const { rounds } = study;
  const classes = study.by?.classes.map(({ seeds }) => new Set(parseSeedList(seeds))) ?? [];
  return racing.map((run) => {
    const { header, cases, pending } = run;
    const round = Math.max(
      0,
      rounds.findLastIndex(({ first }) => first <= header.index),
    );
    return {
      params: tunedParams(study, header.params),
      round,
      isFinal: rounds[round]?.isFinal ?? false,
      inputClass: Math.max(
        0,
        classes.findIndex((seeds) => seeds.has(cases[0]?.seed ?? pending[0])),
      ),
      cases: casesOf(run).map(({ seed, score }) => ({ seed, score })),
    };
  });
}

/** What a later tuning of the parameters in `names` can start from: the first settings, which are spread widely, and the latest. */
export function earlierResultsOf(result: TuneResult, names: readonly string[]): EarlierResult[] {
  const { study } = result;
  const { racing } = splitRuns(result);
  const search = searchOf(study, racing);
  const { all } = observe(search, trialsOf(study, racing));
  const known = all.flatMap(({ trial, block, loss, noise, failures }, at) => {
    const params = Object.fromEntries(
      Object.entries(racing[at].header.params).filter(([name]) => names.includes(name)),
    );
    return loss === null || failures > 0 || (trial.round > 0 && isDefaults(search, trial))
      ? []
      : { params, block, loss, noise };
  });
  return known.toSpliced(MAX_EARLIER / 4, known.length - MAX_EARLIER);
}
