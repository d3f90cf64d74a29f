import { lstatSync, mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Run } from "../model/run.ts";
import { seedFileName } from "../model/seeds.ts";
import { namesIn, remove } from "../system/files/folders.ts";
import { hashOfFile, hashOfPayload } from "../system/files/hash.ts";
import type { Payload } from "../system/files/payload.ts";
import { writePayload } from "../system/files/payload.ts";
import type { Store } from "./store.ts";
import { WrittenFiles } from "./written-files.ts";

/** For each solver of a command. A file for each of 100,000 cases would cost more than the cases. */
const MAX_FILES = 1000;
const MAX_NAME = 80;
/** How many of a solver's newest runs are searched for the bytes of a copy that is not listed. */
const RUNS_SEARCHED = 10;

export function latestFolder(results: string, label: string): string {
  const name = label
    .replace(/[^\p{L}\p{N}.=,-]+/gu, "_")
    .replace(/^[._]+/, "")
    .slice(0, MAX_NAME);
  return join(results, "latest", name || "solver");
}

/** Those of a folder's files that have the bytes of a stored output for their seed. */
function storedCopies(store: Store, folder: string, paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  const left = new Map(paths.map((path) => [basename(path), hashOfFile(path)]));
  const runs = store
    .history()
    .runs.filter(
      ({ header }) =>
        header.study === undefined && latestFolder(store.folder, header.label) === folder,
    );
  for (const { header } of runs.slice(-RUNS_SEARCHED).reverse())
    for (const record of left.size === 0 ? [] : store.readById(header.id).cases) {
      const name = seedFileName(record.seed);
      const output = left.has(name) ? store.part(header.id, record, "output") : null;
      if (output !== null && hashOfPayload(output) === left.get(name)) left.delete(name);
    }
  return paths.filter((path) => !left.has(basename(path)));
}

/** The files that seedbed has written into one folder of `latest/`, and that nobody has edited. */
export function copiesIn(store: Store, folder: string): string[] {
  const written = new WrittenFiles(store, "output");
  const files = namesIn(folder)
    .filter((name) => /^\d{4,}\.txt$/.test(name))
    .map((name) => join(folder, name))
    .filter((path) => lstatSync(path).isFile());
  const unlisted = new Set(files.filter((path) => written.isForeign(path)));
  const listed = files.filter((path) => !unlisted.has(path));
  return [...listed, ...storedCopies(store, folder, [...unlisted])];
}

/** `latest/SOLVER/SEED.txt`: copies of one run's outputs, to paste into a visualiser. */
export class LatestOutputs {
  private readonly store: Store;
  private readonly written: WrittenFiles;
  /** By run. If two runs of a command have one label, the later has the folder. */
  private readonly places = new Map<string, { run: Run; folder: string; files: number }>();

  constructor(store: Store, runs: readonly Run[]) {
    this.store = store;
    this.written = new WrittenFiles(store, "output");
    const byFolder = new Map(
      runs.map((run) => [latestFolder(store.folder, run.header.label), run]),
    );
    for (const [folder, run] of byFolder) this.places.set(run.header.id, { run, folder, files: 0 });
  }

  keep(id: string, seed: string, output: Payload | null): void {
    const place = this.places.get(id);
    if (place === undefined || place.files >= MAX_FILES) return;
    try {
      if (place.files++ === 0) {
        copiesIn(this.store, place.folder).forEach(remove);
        this.written.forget(place.folder);
        mkdirSync(place.folder, { recursive: true });
        for (const record of place.run.cases.slice(0, MAX_FILES))
          this.keep(id, record.seed, this.store.part(id, record, "output"));
      }
      if (output !== null) this.write(join(place.folder, seedFileName(seed)), output);
    } catch {
      // The output is in the store already, so a lost copy is no reason to stop a run.
    }
  }

  private write(path: string, output: Payload): void {
    if (this.written.isForeign(path)) {
      this.store.warn(
        `${dirname(path)} has files that seedbed did not write, or that were edited. They are kept, so they are not this run's outputs. Move them to another folder.`,
      );
      return;
    }
    this.written.add(path, hashOfPayload(output));
    try {
      writePayload(path, output);
    } catch {
      remove(path);
    }
  }
}
