import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RunHistory } from "../model/digest.ts";
import { causeOf } from "../model/errors.ts";
import type { Run } from "../model/run.ts";
import type { Study } from "../model/study.ts";
import { confirmingRuns } from "../model/study.ts";
import { check } from "../model/validate.ts";
import { writeDurably } from "../system/files/atomic.ts";
import { namesIn } from "../system/files/folders.ts";
import { stampOf } from "../system/files/hash.ts";
import { formatStoredJson, readStoredJson } from "./json-file.ts";
import { migrateStudy, withWinnerParams } from "./migration/headers.ts";
import { lock } from "./run-lock.ts";
import { studySchema } from "./schema.ts";
import type { Store } from "./store.ts";

const STUDY_FILE = "study.json";

const folderOf = (store: Store, id: string): string => join(store.folder, "studies", id);
const fileOf = (store: Store, id: string): string => join(folderOf(store, id), STUDY_FILE);

export function studyIds(store: Store): string[] {
  return namesIn(join(store.folder, "studies")).filter((id) => existsSync(fileOf(store, id)));
}

export function saveStudy(store: Store, study: Study): void {
  const fields = check(`study ${study.id}`, study, studySchema);
  writeDurably(fileOf(store, study.id), formatStoredJson(study.id, fields));
}

/** A text that changes whenever the study's own file does. */
export function stampOfStudy(store: Store, id: string): string {
  return stampOf(fileOf(store, id));
}

export function lockStudy(store: Store, id: string): () => void {
  return lock(folderOf(store, id));
}

/** Null if the file is gone, damaged or of a later format. Its runs are then listed as single runs. */
export function readStudy(store: Store, id: string): Study | null {
  const path = fileOf(store, id);
  if (!existsSync(path)) return null;
  try {
    const json = readStoredJson(path);
    const { format } = json;
    const study = check(`${path} is damaged`, migrateStudy(json), studySchema);
    return { ...study, template: store.withObjective(study.template), format, id };
  } catch (error) {
    store.warn(`${causeOf(error)}. That sweep or tuning is left out; its runs are still there.`);
    return null;
  }
}

/** How many runs a study is known to have had. */
function countRuns(study: Study): number {
  const { length } = study.runIds;
  if (study.kind === "sweep" || study.raced === null) return length;
  return Math.max(length, study.raced + (study.complete ? confirmingRuns(study) : 0));
}

/**
 * A study with its runs, and a warning if some are gone. A run that the study does not list is
 * added if its `index` is free: seedbed may be killed before it saves the list.
 */
export function loadStudy<Kind extends Study>(
  store: Store,
  stored: Kind,
  history: RunHistory,
): { study: Kind; runs: Run[] } {
  const present = history.runs
    .map(({ header }) => header)
    .filter(({ study }) => study === stored.id);
  const ids = [...stored.runIds];
  for (const { id, index } of present) ids[index] ??= id;
  const length = countRuns({ ...stored, runIds: ids });
  const runIds = Array.from({ length }, (_, index) => ids[index] ?? null);
  const presentIds = new Set<string | null>(present.map(({ id }) => id));
  const gone = runIds.flatMap((id, index) =>
    presentIds.has(id) ? [] : (id ?? `number ${index + 1}`),
  );
  if (gone.length > 0) {
    const kind = stored.kind === "sweep" ? "sweep" : "tuning";
    const names = `${gone.slice(0, 5).join(", ")}${gone.length > 5 ? ", …" : ""}`;
    store.warn(
      `${kind} ${stored.id} has lost ${gone.length} of its runs (${names}); their results are left out.`,
    );
  }
  const runs = runIds.flatMap((id) =>
    id !== null && presentIds.has(id) ? store.readById(id) : [],
  );
  return { study: withWinnerParams({ ...stored, runIds }, runs), runs };
}
