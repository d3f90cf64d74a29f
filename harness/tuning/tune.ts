import { formatSeeds, parseSeeds } from "../config/seeds.ts";
import { at, UsageError } from "../errors.ts";
import { type DriveOptions, drive } from "../runs/drive.ts";
import { chooseLimits, type LimitOptions } from "../runs/plan.ts";
import { inWorkspace, type PlaceOptions, type Workspace } from "../runs/workspace.ts";
import type { Scale } from "../statistics/scales.ts";
import { sum } from "../statistics/scores.ts";
import type { Budget, Run, TuneStudy } from "../store/format.ts";
import { lockStudy, runsOf, saveStudy } from "../store/studies.ts";
import { candidatesOf, raceOf, type TuneResult } from "./outcome.ts";
import { planRound, winnerOf } from "./race.ts";
import { parseSpace } from "./space.ts";
import { addRun, chooseSolver, newStudy } from "./studies.ts";

export interface TuneOptions extends PlaceOptions, LimitOptions, DriveOptions {
  solver?: string;
  /** As on the command line: `width=10..5000:log`, one item for each parameter. */
  space?: readonly string[];
  /** For everything, the confirmation included. */
  budget?: Budget;
  scale?: Scale;
  seeds?: string;
  where?: string;
  note?: string;
}

const DEFAULT_BUDGET = { cases: 500 };
const MIN_CASES = 20;
const MIN_SEEDS = 5;
/** Of the budget, the share for confirming; of the seeds, the most that are kept back for it. */
const CONFIRMING = 0.2;
const HELD_BACK = 0.4;
/** Until a time budget has been measured, it is taken to be worth this many cases. */
const FIRST_GUESS = 40;

const casesIn = (runs: readonly Run[]): number => sum(runs.map(({ cases }) => cases.length));

/** The whole budget in cases: for one of time, at the pace so far. */
function budgetInCases({ budget, spentMs }: TuneStudy, runs: readonly Run[]): number {
  if ("cases" in budget) return budget.cases;
  return spentMs === 0 ? FIRST_GUESS : Math.floor((casesIn(runs) * budget.ms) / spentMs);
}

function confirmingSeeds(study: TuneStudy, runs: readonly Run[]): string[] {
  return parseSeeds(study.freshSeeds).slice(
    0,
    Math.max(2, Math.floor((CONFIRMING * budgetInCases(study, runs)) / 2)),
  );
}

/** Takes a tuning on from wherever it stands. Each round is stored before it runs. */
export async function continueTuning(
  workspace: Workspace,
  stored: TuneStudy,
  options: DriveOptions,
): Promise<TuneResult> {
  const { store } = workspace;
  const study = { ...stored };
  const seeds = parseSeeds(study.template.seeds);
  const release = lockStudy(store, study);
  const runs = runsOf(store, study).map((header) => store.read(header));
  let stopped = false;
  const finishPending = async (): Promise<void> => {
    const start = performance.now();
    const ids = runs.filter(({ pending }) => pending.length > 0).map(({ header }) => header.id);
    for (const run of await drive(store, await workspace.executor(), ids, {
      ...options,
      onStart: undefined,
      quiet: true,
    })) {
      runs[run.header.index] = run;
      stopped ||= run.pending.length > 0;
    }
    if (ids.length > 0) study.spentMs += performance.now() - start;
    saveStudy(store, study);
  };
  try {
    const { budget } = study;
    const expected =
      "cases" in budget
        ? budget.cases
        : Math.ceil((budget.ms * workspace.jobs) / study.template.limits.timeMs);
    options.onStart?.(runs, study.complete ? 0 : Math.max(1, expected - casesIn(runs)));
    for (await finishPending(); !stopped && study.raced === null; await finishPending()) {
      const candidates = candidatesOf(study, runs);
      const race = raceOf(study, candidates);
      const entries = planRound(
        race,
        candidates,
        budgetInCases(study, runs) - 2 * confirmingSeeds(study, runs).length,
      );
      for (const { candidate, seeds: count } of entries) {
        const fields = { seeds: formatSeeds(seeds.slice(0, count)) };
        const header =
          typeof candidate === "number"
            ? { ...runs[candidate].header, ...fields }
            : addRun(store, study, runs.length, candidate, fields);
        if (typeof candidate === "number") store.save(header);
        runs[header.index] = store.read(header);
      }
      if (entries.length === 0)
        Object.assign(study, { raced: runs.length, winner: winnerOf(race, candidates) });
    }
    if (!stopped && study.raced !== null && study.winner) {
      const racing = runs.slice(0, study.raced);
      const fields = { seeds: formatSeeds(confirmingSeeds(study, racing)) };
      for (const { params } of candidatesOf(study, [runs[0], runs[study.winner]]).slice(
        runs.length - study.raced,
      )) {
        runs.push(store.read(addRun(store, study, runs.length, params, fields)));
      }
      await finishPending();
    }
    study.complete = !stopped;
    saveStudy(store, study);
    return { study, runs };
  } finally {
    release();
  }
}

/** Searches a space of parameters by racing, then confirms the winner on seeds that were kept back. */
export function tune(options: TuneOptions = {}): Promise<TuneResult> {
  return inWorkspace(options, async (workspace) => {
    const { tune: configured = {}, path } = workspace.config;
    const settings =
      options.space ??
      Object.entries(configured.space ?? {}).map(([name, range]) => `${name}=${range}`);
    if (settings.length === 0) throw new UsageError("give --space NAME=LOW..HIGH, or NAME=A,B,C");
    const budget = options.budget ?? configured.budget ?? DEFAULT_BUDGET;
    if ("cases" in budget && budget.cases < MIN_CASES)
      throw new UsageError(`a budget needs at least ${MIN_CASES} cases`);
    const limits = await chooseLimits(workspace, options);
    const solver = await chooseSolver(workspace, options.solver);
    const space = at(options.space ? "--space" : `${path}: tune.space`, () =>
      parseSpace(solver.specs, settings),
    );
    const all = await workspace.usableSeeds(options, true);
    if (all.length < MIN_SEEDS)
      throw new UsageError(
        `tuning needs at least ${MIN_SEEDS} seeds: some to tune on, and some to confirm on`,
      );
    const wanted = "cases" in budget ? Math.floor((CONFIRMING * budget.cases) / 2) : all.length;
    const tuned = all.length - Math.min(wanted, Math.floor(HELD_BACK * all.length));
    const study: TuneStudy = {
      ...(await newStudy(workspace, { solver, limits, seeds: all.slice(0, tuned) }, options.note)),
      kind: "tune",
      space,
      budget,
      scale: options.scale ?? "relative",
      freshSeeds: formatSeeds(all.slice(tuned)),
      spentMs: 0,
      raced: null,
      winner: null,
      complete: false,
    };
    saveStudy(workspace.store, study);
    return continueTuning(workspace, study, options);
  });
}
