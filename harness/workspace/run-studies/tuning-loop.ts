/** Runs a tuning's rounds, and then its confirmation. Each round is stored before it runs. */

import type { Params } from "../../../contracts/index.ts";
import type { PrepareRun } from "../../execution/run-pending.ts";
import { runPending } from "../../execution/run-pending.ts";
import { openedBy, withOpened } from "../../model/opened-files.ts";
import type { ProgressOptions } from "../../model/progress-options.ts";
import type { Run } from "../../model/run.ts";
import { formatSeeds, parseSeedList } from "../../model/seeds.ts";
import { formatParams } from "../../model/solver-spec.ts";
import type { TuneResult, TuneStudy } from "../../model/study.ts";
import { confirmingRuns, firstClassRun, tunedParams } from "../../model/study.ts";
import type { CommonOptions } from "../../options/shared.ts";
import { sum } from "../../statistics/scores.ts";
import type { Store } from "../../store/store.ts";
import { loadStudy, lockStudy, saveStudy } from "../../store/studies.ts";
import { Beliefs } from "../../tuning/beliefs.ts";
import { observe } from "../../tuning/observations.ts";
import type { PlannedTrial } from "../../tuning/plan.ts";
import { CONFIRMING_SHARE, planRound } from "../../tuning/plan.ts";
import {
  defaultsOf,
  needsBuilds,
  searchOf,
  splitRuns,
  trialsOf,
  winnerParamsOf,
} from "../../tuning/stored-search.ts";
import { winnerOf } from "../../tuning/winner.ts";
import type { Workspace } from "../workspace.ts";
import { addRuns } from "./study-runs.ts";

/** Until some cases have been timed, a budget of time is taken to be at least this many cases. */
const FIRST_GUESS = 40;

const casesIn = (runs: readonly Run[]): number => sum(runs.map(({ cases }) => cases.length));

class TuningLoop {
  readonly study: TuneStudy;
  /** The runs that exist, in the order of their `index`. A deleted run leaves a gap in the indexes. */
  runs: Run[];
  /** Whether the user, or a callback, has stopped the cases. */
  private stopped = false;
  private readonly workspace: Workspace<CommonOptions & ProgressOptions>;
  private readonly store: Store;
  private countedUntil = performance.now();

  constructor(workspace: TuningLoop["workspace"], { study, runs }: TuneResult) {
    this.workspace = workspace;
    this.store = workspace.store;
    this.study = study;
    this.runs = runs;
  }

  async run(prepare?: PrepareRun): Promise<void> {
    const { study } = this;
    this.workspace.options.onStart?.(
      this.runs,
      study.complete ? 0 : Math.max(1, this.budgetInCases() - casesIn(this.runs)),
    );
    if (study.raced === null) await this.replaceLostDefaults();
    await this.finishPending(prepare);
    while (!this.stopped && study.raced === null) {
      await this.planNextRound();
      await this.finishPending();
    }
    if (!this.stopped) {
      await this.planConfirmation();
      await this.finishPending();
    }
    study.complete = !this.stopped;
    saveStudy(this.store, study);
  }

  /** The whole budget in cases. A budget of time is converted at the speed so far, or at first, as if every case took its limit. */
  private budgetInCases(): number {
    const { budget, spentMs, template } = this.study;
    if ("cases" in budget) return budget.cases;
    const spent = casesIn(splitRuns(this).racing);
    if (spent > 0 && spentMs > 0) return Math.floor((spent * budget.ms) / spentMs);
    return Math.max(
      FIRST_GUESS,
      Math.floor((budget.ms * this.workspace.jobs) / template.limits.timeMs / 2),
    );
  }

  /** The fresh seeds for each class of input. */
  private confirmingSeeds(): string[][] {
    const { by, freshSeeds } = this.study;
    const classes = (by?.classes ?? [{ freshSeeds }]).map((each) => parseSeedList(each.freshSeeds));
    const share =
      Math.max(2, Math.floor((CONFIRMING_SHARE * this.budgetInCases()) / 2)) /
      sum(classes.map(({ length }) => length));
    return classes.map((seeds) =>
      seeds.slice(0, Math.max(1, Math.floor(share * seeds.length + 1e-9))),
    );
  }

  private put(run: Run): void {
    const others = this.runs.filter(({ header }) => header.index !== run.header.index);
    this.runs = [...others, run].sort((a, b) => a.header.index - b.header.index);
  }

  private async add(
    trials: readonly { index: number; params: Params; seeds: readonly string[] }[],
  ): Promise<void> {
    const planned = trials.map(({ index, params, seeds }) => ({
      index,
      params,
      seeds: formatSeeds(seeds),
    }));
    for (const run of await addRuns(this.workspace, this.study, planned)) this.put(run);
  }

  /** Starts a round, and notes how long the builds of its new settings took. */
  private async addRound(trials: readonly PlannedTrial[]): Promise<void> {
    const { study, runs, workspace } = this;
    const tried = new Set(
      runs.map(({ header }) => formatParams(tunedParams(study, header.params))),
    );
    const fresh = trials.filter(({ params }) => !tried.has(formatParams(params))).length;
    const startedAt = performance.now();
    await this.add(trials.map((trial, at) => ({ ...trial, index: study.runIds.length + at })));
    if (!needsBuilds(study) || fresh === 0) return;
    const { count = 0, ms = 0 } = study.builds ?? {};
    study.builds = {
      count: count + fresh,
      ms: ms + (performance.now() - startedAt) * Math.min(fresh, workspace.jobs),
    };
  }

  /** Any other candidate can be left out of the search, but a winner of 0 stands for the defaults. */
  private async replaceLostDefaults(): Promise<void> {
    const { study, runs, store } = this;
    if (study.runIds.length === 0 || runs[0]?.header.index === 0) return;
    const seeds =
      runs.length > 0 ? store.seedsOf(runs[0].header) : store.seedsOf(study.template).slice(0, 2);
    await this.add([{ index: 0, params: defaultsOf(study), seeds }]);
  }

  private async planNextRound(): Promise<void> {
    const { study, runs } = this;
    const [search, trials] = [searchOf(study, runs), trialsOf(study, runs)];
    const confirming = (study.by === undefined ? 2 : 3) * this.confirmingSeeds().flat().length;
    const round = planRound(search, trials, this.budgetInCases() - confirming, casesIn(runs));
    if (round.trials.length > 0) {
      study.rounds.push({ first: study.runIds.length, isFinal: round.isFinal });
      saveStudy(this.store, study);
      await this.addRound(round.trials);
      return;
    }
    const beliefs = new Beliefs(search, observe(search, trials).all);
    const ofClasses = study.by?.classes.map((_, at) => winnerOf(beliefs.inClasses([at]))) ?? [];
    const settings = new Set(
      ofClasses.map((index) => index !== null && formatParams(trials[index].params)),
    );
    const winner = settings.size === 1 ? ofClasses[0] : winnerOf(beliefs);
    study.raced = study.runIds.length;
    study.winner = winner === null ? null : runs[winner].header.index;
    study.winnerParams = winner === null ? undefined : trials[winner].params;
    if (winner !== null)
      study.classWinners = study.by && ofClasses.map((index) => trials[index ?? winner].params);
  }

  private async planConfirmation(): Promise<void> {
    const { study, runs } = this;
    const winner = winnerParamsOf(study);
    if (study.raced === null || winner === null) return;
    const [existing] = splitRuns(this).confirming.filter(
      ({ header }) => header.index < firstClassRun(study),
    );
    const all =
      existing === undefined ? this.confirmingSeeds().flat() : this.store.seedsOf(existing.header);
    const parts = (study.classWinners ?? []).map((params, at) => {
      const own = parseSeedList(study.by?.classes[at].freshSeeds ?? "");
      return { params, seeds: all.filter((seed) => own.includes(seed)) };
    });
    const arms = [defaultsOf(study), ...(study.winner ? [winner] : [])].map((params) => ({
      params,
      seeds: all,
    }));
    const { raced } = study;
    const needed = [...arms, ...parts]
      .slice(0, confirmingRuns(study))
      .map((arm, at) => ({ ...arm, index: raced + at }));
    await this.add(
      needed.filter(({ index }) => !runs.some(({ header }) => header.index === index)),
    );
  }

  /** A run that was stopped before its first case lacks the data files that the others have opened. */
  private withKnownFiles(run: Run): Run {
    const header = withOpened(run.header, { solver: openedBy(this.study.template).solver });
    if (header === run.header) return run;
    this.store.save(header);
    return { ...run, header };
  }

  private async finishPending(prepare?: PrepareRun): Promise<void> {
    const { workspace, store, study } = this;
    saveStudy(store, study);
    const hasWork = ({ cases, pending }: Run): boolean =>
      pending.length > 0 ||
      (prepare !== undefined && cases.some(({ verdict }) => verdict === "JE"));
    const ids = this.runs.filter(hasWork).map(({ header }) => header.id);
    if (ids.length === 0) return;
    const options = { ...workspace.options, onStart: undefined, quiet: true };
    const ready: PrepareRun = (run) => this.withKnownFiles(prepare?.(run) ?? run);
    for (const run of await runPending(store, await workspace.executor(), ids, options, ready)) {
      this.put(run);
      study.template = withOpened(study.template, openedBy(run.header));
      this.stopped ||= run.pending.length > 0;
    }
    // Planning and builds count in a budget of time too. The confirmation must not change the speed that sized it.
    if (study.raced === null) study.spentMs += performance.now() - this.countedUntil;
    this.countedUntil = performance.now();
  }
}

/** Continues a tuning from wherever it is. */
export async function continueTuning(
  workspace: Workspace<CommonOptions & ProgressOptions>,
  stored: TuneStudy,
  prepare?: PrepareRun,
): Promise<TuneResult> {
  const { store } = workspace;
  const unlock = lockStudy(store, stored.id);
  try {
    const loop = new TuningLoop(workspace, loadStudy(store, stored, store.history()));
    await loop.run(prepare);
    return { study: loop.study, runs: loop.runs };
  } finally {
    unlock();
  }
}
