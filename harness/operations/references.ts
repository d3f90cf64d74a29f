/** Finds the runs that a user means by an id, the start of one, `last`, `last~N` or `best`. */

import type { BriefHeader, RunDigest, RunHistory } from "../model/digest.ts";
import { selectRuns } from "../model/digest.ts";
import { UsageError } from "../model/errors.ts";
import type { Run } from "../model/run.ts";
import { byAge } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { Study, TuneResult, TuneStudy } from "../model/study.ts";
import type { BestRanking } from "../statistics/best.ts";
import { rankForBest } from "../statistics/best.ts";
import { singleRuns } from "../statistics/listing.ts";
import type { Store } from "../store/store.ts";
import { loadStudy, readStudy, studyIds } from "../store/studies.ts";
import { describeApart } from "../views/apart.ts";
import { describeTwoBests } from "../views/scale.ts";
import { contendersIn } from "./contenders.ts";

/** What `last` and `best` are chosen from, and by. */
export interface RunScope {
  /** Only runs of the problem with this name. */
  problem?: string;
  /** The scale that the flags or the config give for the problem of that name, if they give one. */
  scaleOf?(problem: string): Scale | undefined;
}

export interface ScopedRanking extends BestRanking {
  history: RunHistory;
  scale: Scale | undefined;
}

/** A problem's scale: the scope's, or else the one that its newest run was made with. */
export function scaleIn(history: RunHistory, scope: RunScope, problem: string): Scale | undefined {
  const newest = history.runs.findLast(
    ({ header }) => header.problem.name === problem && header.scale,
  );
  return scope.scaleOf?.(problem) ?? newest?.header.scale;
}

export function historyIn(store: Store, { problem }: RunScope): RunHistory {
  return selectRuns(
    store.history(),
    (header) => problem === undefined || header.problem.name === problem,
  );
}

function noRuns(store: Store, problem?: string): UsageError {
  const what = problem === undefined ? "runs" : `runs of ${problem}`;
  return new UsageError(`there are no ${what} in ${store.folder}; start one with \`seedbed run\``);
}

function someRuns(store: Store, scope: RunScope): RunHistory {
  const history = historyIn(store, scope);
  if (history.runs.length === 0) throw noRuns(store, scope.problem);
  return history;
}

function idByPrefix(store: Store, prefix: string): string {
  const wanted = prefix.toLowerCase();
  const ids = store.runIds();
  if (ids.length === 0) throw noRuns(store);
  const found = ids.includes(wanted)
    ? [wanted]
    : ids.filter((id) => wanted && id.startsWith(wanted));
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    throw new UsageError(
      `"${prefix}" is the start of ${found.length} run ids: ${found.slice(0, 10).join(", ")}`,
    );
  }
  throw new UsageError(
    `no run "${prefix}" in ${store.folder}. Give an id from \`seedbed list\`, last, last~1 or best`,
  );
}

/** The contenders of the scope's problem, or else of the newest run's, and their ranking. */
export function rankIn(
  store: Store,
  scope: RunScope,
  keep: (header: BriefHeader) => boolean = () => true,
): ScopedRanking {
  const all = selectRuns(historyIn(store, scope), keep);
  const name = singleRuns(all).runs.at(-1)?.header.problem.name ?? "";
  const scale = scaleIn(all, scope, name);
  const own = selectRuns(all, ({ problem }) => problem.name === name);
  const history = contendersIn(store, own, scale);
  return { ...rankForBest(history, scale), history, scale };
}

/** The same, if there is a best version. It warns about runs that could not be compared. */
export function bestIn(store: Store, scope: RunScope): ScopedRanking {
  const { problem } = (singleRuns(someRuns(store, scope)).runs.at(-1) as RunDigest).header;
  const ranking = rankIn(store, scope);
  const { ranked, rawBest, apart } = ranking;
  if (ranked.length === 0) throw new UsageError(`no run of ${problem.name} has a judged case yet`);
  if (rawBest !== undefined) {
    const [raw, relative] = [rawBest, ranked[0]].map(({ runs }) => runs[0].header.id);
    throw new UsageError(describeTwoBests({ raw, relative }));
  }
  if (apart.length > 0) store.warn(`"best" leaves out ${describeApart(apart)}.`);
  return ranking;
}

export const isBest = (reference: string): boolean => reference.toLowerCase() === "best";

function lastId(store: Store, scope: RunScope, reference: string, back: number): string {
  const all = someRuns(store, scope);
  const { runs } = singleRuns(all);
  const newest = all.runs[all.runs.length - 1];
  if (newest !== runs.at(-1)) {
    store.warn(
      `here "${reference}" counts single runs, and skips the sweep or tuning ${newest.header.study}.`,
    );
  }
  if (back >= runs.length)
    throw new UsageError(`${reference} is too far back: the oldest run is last~${runs.length - 1}`);
  return runs[runs.length - 1 - back].header.id;
}

export function findOneRun(store: Store, reference: string, scope: RunScope): Run {
  const back = /^last(?:~(\d+))?$/i.exec(reference);
  if (back !== null) return store.readById(lastId(store, scope, reference, Number(back[1] ?? 0)));
  if (isBest(reference)) return store.readById(bestIn(store, scope).ranked[0].runs[0].header.id);
  return store.readById(idByPrefix(store, reference));
}

/** The given runs. If none is given, the runs of the last command. */
export function findManyRuns(store: Store, references: readonly string[], scope: RunScope): Run[] {
  if (references.length > 0)
    return references.map((reference) => findOneRun(store, reference, scope));
  const headers = someRuns(store, scope).runs.map(({ header }) => header);
  const { batch } = headers[headers.length - 1];
  return headers.filter((header) => header.batch === batch).map(({ id }) => store.readById(id));
}

/** A tuning of one problem, by the start of its id. `last` is the newest. */
export function findTuning(store: Store, reference: string, problem: string): TuneResult {
  const wanted = reference.toLowerCase();
  const tunings = studyIds(store)
    .filter((id) => wanted === "last" || (wanted !== "" && id.startsWith(wanted)))
    .flatMap((id) => readStudy(store, id) ?? [])
    .filter(
      (study): study is TuneStudy =>
        study.kind === "tune" && study.template.problem.name === problem,
    )
    .sort((a, b) => byAge(a.template, b.template));
  if (tunings.length === 0)
    throw new UsageError(
      `no tuning "${reference}" of ${problem} in ${store.folder}. Give an id from \`seedbed list\`, or last`,
    );
  if (tunings.length > 1 && wanted !== "last")
    throw new UsageError(`"${reference}" is the start of ${tunings.length} tunings' ids`);
  return loadStudy(store, tunings[tunings.length - 1], store.history());
}

/** The sweep or tuning that is meant, if one is: by the start of its id, or as the last command. */
export function findStudy(
  store: Store,
  references: readonly string[],
  scope: RunScope,
): Study | null {
  const studies = studyIds(store);
  if (references.length > 1 || studies.length === 0) return null;
  const wanted = (references[0] ?? "last").toLowerCase();
  if (wanted === "last") {
    const id = historyIn(store, scope).runs.at(-1)?.header.study;
    return id === undefined ? null : readStudy(store, id);
  }
  const [id, ...others] = [...studies, ...store.runIds()].filter((each) => each.startsWith(wanted));
  return id !== undefined && others.length === 0 ? readStudy(store, id) : null;
}
