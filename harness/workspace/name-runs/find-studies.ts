import { UsageError } from "../../model/errors.ts";
import { byAge } from "../../model/run.ts";
import type { Study, TuneResult, TuneStudy } from "../../model/study.ts";
import type { Store } from "../../store/store.ts";
import { loadStudy, readStudy, studyIds } from "../../store/studies.ts";
import type { RunScope } from "./scope.ts";
import { historyIn } from "./scope.ts";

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
