/** Finds the files of a results folder that seedbed made, and that nothing needs. It follows no link. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RunHistory } from "../model/digest.ts";
import type { RunFields } from "../model/run.ts";
import { objectsOf, rebuildableObjectsOf } from "../model/task.ts";
import { TEMPORARY_ENDING } from "../system/files/atomic.ts";
import { entriesIn } from "../system/files/folders.ts";
import { abandonedScratch } from "../system/scratch.ts";
import { unusedCacheEntries } from "./input-cache.ts";
import { JOURNAL_FILE } from "./journal-reader.ts";
import { copiesIn, latestFolder } from "./latest.ts";
import { HASH } from "./objects.ts";
import { isLocked } from "./run-lock.ts";
import type { Store } from "./store.ts";
import { HEADER_FILE } from "./store.ts";
import { readStudy, studyIds } from "./studies.ts";

/** Whether seedbed has stored a run or a program in the folder. */
export function isStore(store: Store): boolean {
  return store.objects.wereStored() || store.runIds().some((id) => store.findHeader(id) !== null);
}

/** The folders in `runs/`, without those that are links. */
export const runFolders = (store: Store): string[] =>
  entriesIn(join(store.folder, "runs"), "folders");

/** Every object that a run or a study refers to. Null if one of them cannot be read, to be safe. */
function neededObjects(store: Store): Set<string> | null {
  const { runs, inputs } = store.history();
  const studies = studyIds(store).map((id) => readStudy(store, id));
  const started = store.runIds().filter((id) => existsSync(join(store.runFolder(id), HEADER_FILE)));
  if (studies.includes(null) || started.length > runs.length) return null;

  const needed = new Set<string | null>();
  const addFilesOf = (fields: RunFields): void => {
    const rebuildable = rebuildableObjectsOf(fields.program);
    for (const hash of [...objectsOf(fields), ...Object.values(fields.sources)])
      if (!rebuildable.includes(hash)) needed.add(hash);
  };
  const used = new Uint8Array(inputs.hashes.length);
  for (const { header: brief, inputs: own, counts } of runs) {
    const header = store.header(brief.id);
    addFilesOf(header);
    for (const input of own) used[input] = 1;
    // A digest leaves JE cases out, but `rescore` needs their inputs too.
    if (counts.failures.JE)
      for (const { inputHash } of store.read(header).cases) needed.add(inputHash);
  }
  for (const hash of inputs.hashes.filter((_, input) => used[input])) needed.add(hash);
  const inUse = new Set(runs.map(({ header }) => header.study));
  for (const study of studies)
    if (study !== null && inUse.has(study.id)) addFilesOf(study.template);
  return new Set([...needed].filter((hash) => hash !== null));
}

/** Programs, sources and inputs of runs that were deleted, and a worker's builds. Null if unknown. */
export function unusedObjects(store: Store): string[] | null {
  const needed = neededObjects(store);
  if (needed === null) return null;
  const builds = entriesIn(join(store.folder, "built"), "folders", HASH);
  return [...store.objects.others(needed), ...unusedCacheEntries(store, needed), ...builds];
}

/** The copies in `latest/`, except where the solver's newest run keeps its outputs. */
export function unusedLatest(
  store: Store,
  history: RunHistory,
  keeps: (id: string) => boolean,
): string[] {
  const newest = new Map(
    history.runs
      .filter(({ header }) => header.study === undefined)
      .map(({ header }) => [latestFolder(store.folder, header.label), header.id]),
  );
  return entriesIn(join(store.folder, "latest"), "folders").flatMap((folder) => {
    const id = newest.get(folder);
    return id !== undefined && keeps(id) ? [] : copiesIn(store, folder);
  });
}

/** What earlier builds made, and the folders in which sources are rewritten and built. */
export const buildsFolder = (results: string): string => join(results, "builds");

const BUILD_NAMES = {
  program: /^program-[0-9a-f]{32}$/,
  steps: /^steps-[0-9a-f]{32}$/,
  header: /^header-[0-9a-f]{32}$/,
  draft: /^draft-[0-9a-f-]{36}$/,
  folder: /^folder-[0-9a-f]{12}-\d+$/,
};

/** seedbed's folders of one kind in `builds/`. */
export function buildsOfKind(results: string, kind: keyof typeof BUILD_NAMES): string[] {
  return entriesIn(buildsFolder(results), "folders", BUILD_NAMES[kind]);
}

/** What seedbed has put into one of those. */
export function partsOfBuild(folder: string): string[] {
  return [
    ...entriesIn(folder, "folders", /^(made|files)$/),
    ...entriesIn(folder, "files", /^(record\.json$|lock-\d+-\d+-)/),
  ];
}

/** Temporary files that killed commands left, and what was kept to make builds quick. */
export function abandonedFiles(store: Store): string[] {
  const isFree = (folder: string): boolean => !isLocked(folder);
  const journal = new RegExp(`^${JOURNAL_FILE}${TEMPORARY_ENDING}$`);
  const builds = (["program", "steps", "header", "draft", "folder"] as const).flatMap((kind) =>
    buildsOfKind(store.folder, kind),
  );
  return [
    ...abandonedScratch(store.tmpFolder),
    ...runFolders(store)
      .filter(isFree)
      .flatMap((folder) => entriesIn(folder, "files", journal)),
    ...builds.filter(isFree).flatMap(partsOfBuild),
  ];
}
