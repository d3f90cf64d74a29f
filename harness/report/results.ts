import type { BriefHeader, RunDigest, RunHistory } from "../model/digest.ts";
import { selectRuns } from "../model/digest.ts";
import { UsageError } from "../model/errors.ts";
import { judgeOf } from "../model/judge.ts";
import type { Run, RunHeader } from "../model/run.ts";
import type { Bests } from "../statistics/best-scores.ts";
import { bestsFor } from "../statistics/best-scores.ts";
import { listingOf } from "../statistics/listing.ts";
import { groupBy } from "../statistics/scores.ts";
import { isLocked } from "../store/run-lock.ts";
import type { Store } from "../store/store.ts";
import { readStudy, stampOfStudy } from "../store/studies.ts";
import { sha256 } from "../system/files/hash.ts";
import { contendersIn } from "../workspace/name-runs/contenders.ts";
import type { RunScope } from "../workspace/name-runs/scope.ts";
import { isConfigured, scaleIn, scopeOf } from "../workspace/name-runs/scope.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { entryMaker, firstView } from "./catalogue.ts";
import type { Catalogue, RunEntry, StudyEntry } from "./data.ts";

const SEEDS_CHARACTERS = 40;
const STAMP_DIGITS = 10;

export const shortStamp = (text: string): string => sha256(text).slice(0, STAMP_DIGITS);

/** One problem's part of the results. */
export interface ProblemResults {
  history: RunHistory;
  /** For each tuning's winner, the run of the defaults that it was confirmed against. */
  winners: RunHistory["winners"];
  catalogue: Catalogue;
  entryOf(id: string): RunEntry;
}

function studyEntries(
  store: Store,
  runs: readonly RunDigest[],
  stampOf: (id: string) => string,
): StudyEntry[] {
  return [...groupBy(runs, ({ header }) => header.study)].flatMap(([id, own]) => {
    const study = id === undefined ? null : readStudy(store, id);
    if (study === null) return [];
    const { label, note, createdAt, seeds } = study.template;
    const stamp = shortStamp(
      [stampOfStudy(store, study.id), ...own.map(({ header }) => stampOf(header.id))].join(),
    );
    return {
      id: study.id,
      kind: study.kind,
      label,
      note,
      createdAt,
      seeds: seeds.slice(0, SEEDS_CHARACTERS),
      stamp,
    };
  });
}

/** A results folder as it was at one moment. What is worked out from it is kept. */
export class Results {
  readonly store: Store;
  readonly scope: RunScope;
  readonly history: RunHistory;
  /** The runs that lack some seeds, and those of them that a process is writing to. */
  readonly unfinished: readonly string[];
  readonly running: ReadonlySet<string>;
  private readonly workspace: Workspace;
  private readonly stampOf: (id: string) => string;
  private readonly problems = new Map<string, Promise<ProblemResults>>();
  private readonly bests = new Map<string, Bests>();

  private constructor(workspace: Workspace, scope: RunScope, stampOf: (id: string) => string) {
    const { store } = workspace;
    this.workspace = workspace;
    this.store = store;
    this.scope = scope;
    this.stampOf = stampOf;
    this.history = store.history();
    this.unfinished = this.history.runs.flatMap(({ header, counts }) =>
      counts.finished < counts.planned ? header.id : [],
    );
    this.running = new Set(this.unfinished.filter((id) => isLocked(store.runFolder(id))));
  }

  /** `stampOf` gives a text that changes whenever a run does. */
  static async read(workspace: Workspace, stampOf: (id: string) => string): Promise<Results> {
    return new Results(workspace, await scopeOf(workspace), stampOf);
  }

  /** The problem of the flags, or else the one that was run last. */
  get usualProblem(): string {
    return this.scope.problem ?? this.history.runs.at(-1)?.header.problem.name ?? "";
  }

  ofProblem(name: string): Promise<ProblemResults> {
    const found = this.problems.get(name) ?? this.list(name);
    this.problems.set(name, found);
    return found;
  }

  header(id: string): RunHeader {
    if (!this.history.runs.some(({ header }) => header.id === id))
      throw new UsageError(`there is no run "${id}" in ${this.store.folder}`);
    return this.store.header(id);
  }

  run(id: string): Run {
    return this.store.read(this.header(id));
  }

  /** Runs with the same judge and speed have the same bests. An excluded run counts only for its own. */
  bestsOf(header: RunHeader): Bests {
    const { id, excluded, problem, limits } = header;
    const key = JSON.stringify([problem.name, judgeOf(problem), limits.slowdown, excluded && id]);
    const bests = this.bests.get(key) ?? bestsFor(this.history, [{ header }]);
    this.bests.set(key, bests);
    return bests;
  }

  private async list(name: string): Promise<ProblemResults> {
    const { workspace, store, running, stampOf } = this;
    const history = selectRuns(this.history, ({ problem }) => problem.name === name);
    const scale = scaleIn(history, this.scope, name);
    const contenders = contendersIn(store, history, scale);
    const isListed = ({ id, study }: BriefHeader): boolean =>
      study === undefined || contenders.winners?.has(id) === true;
    const single = selectRuns(history, isListed);
    const objective = history.runs.at(-1)?.header.problem.objective ?? "max";
    const listing = listingOf(contenders, scale);
    const entryOf = entryMaker(history, { listing, running, stampOf, isListed });
    const runs = single.runs.map(entryOf);
    const byId = new Map(history.runs.map((run) => [run.header.id, run]));
    const catalogue: Catalogue = {
      problem: name || null,
      problems: [...new Set(this.history.runs.map(({ header }) => header.problem.name))],
      objective,
      scale,
      runs,
      studies: studyEntries(store, history.runs, stampOf),
      studyRuns: history.runs.flatMap(({ header }) => (isListed(header) ? [] : header.id)),
      ...firstView(runs, single, listing),
      configFault: workspace.config.fault,
      hasWebVisualiser:
        workspace.config.problem?.webVis !== undefined && (await isConfigured(workspace, name)),
    };
    const { winners } = contenders;
    return { history, winners, catalogue, entryOf: (id) => entryOf(byId.get(id) as RunDigest) };
  }
}
