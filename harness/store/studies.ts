import { existsSync } from "node:fs";
import { join } from "node:path";
import { readTextFile } from "../config/text-file.ts";
import { causeOf, UsageError } from "../errors.ts";
import { writeDurably } from "./atomic.ts";
import type { RunHeader, Study } from "./format.ts";
import { lock } from "./lock.ts";
import { headersOf } from "./references.ts";
import type { Store } from "./store.ts";

const folderOf = (store: Store, id: string): string => join(store.folder, "studies", id);
const fileOf = (store: Store, id: string): string => join(folderOf(store, id), "study.json");

export function saveStudy(store: Store, study: Study): void {
  writeDurably(fileOf(store, study.id), `${JSON.stringify(study, null, 2)}\n`);
}

export function lockStudy(store: Store, { id }: Study): () => void {
  return lock(folderOf(store, id));
}

/** Null if its file is gone; its runs are then ordinary ones. */
export function readStudy(store: Store, id: string): Study | null {
  const path = fileOf(store, id);
  if (!existsSync(path)) return null;
  const text = readTextFile(path);
  try {
    return JSON.parse(text) as Study;
  } catch (error) {
    throw new UsageError(`${path} is damaged: ${causeOf(error)}`);
  }
}

export function runsOf(store: Store, { id }: Study): RunHeader[] {
  return store.headers().filter(({ study }) => study === id);
}

/** The sweep or tuning that is meant, if one is: by the start of its id, or as the last command. */
export function findStudy(
  store: Store,
  references: readonly string[],
  problem?: string,
): Study | null {
  if (references.length > 1) return null;
  const wanted = (references[0] ?? "last").toLowerCase();
  const headers = headersOf(store, problem);
  const named = headers.flatMap(({ id, study }) =>
    [id, study ?? id].filter((each) => each.startsWith(wanted)),
  );
  const id =
    wanted === "last" ? headers.at(-1)?.study : new Set(named).size === 1 ? named[0] : undefined;
  return id === undefined ? null : readStudy(store, id);
}
