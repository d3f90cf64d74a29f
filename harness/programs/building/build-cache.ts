/** `results/builds/`: what earlier builds made, each with the list of all that it read. */

import { randomUUID } from "node:crypto";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  renameSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { InterruptedError } from "../../model/errors.ts";
import type { Files } from "../../model/task.ts";
import { buildsFolder, buildsOfKind, partsOfBuild } from "../../store/unused-files.ts";
import { remove, removeIfEmpty, sizeOf } from "../../system/files/folders.ts";
import { sha256 } from "../../system/files/hash.ts";
import { readIfThere } from "../../system/files/read-file.ts";
import type { BuildInputs } from "./build-inputs.ts";

const RECORD = "record.json";
/** A precompiled header is over 100 MB. */
const MOST_KEPT = { program: 50, steps: 50, header: 4 };
const STALE_DRAFT_MS = 3_600_000;

type Kind = keyof typeof MOST_KEPT;

export interface BuildRecord {
  inputs: BuildInputs;
  /** The files that it has made, each with its stamp. `finals` are those that it did not go on to read, but for logs. */
  products: Files;
  finals: string[];
  /** A hash of its variables, and when it ended. */
  variables: string;
  endedAt: number;
}

export interface KeptBuild extends BuildRecord {
  /** The folder with its copies of what it made. */
  folder: string;
}

function discard(entry: string): void {
  partsOfBuild(entry).forEach(remove);
  removeIfEmpty(entry);
}

/** Nothing here is needed, so a fault in reading or writing it only means that there is a build. */
export class BuildCache {
  private readonly results: string;
  private readonly folder: string;

  constructor(results: string) {
    this.results = results;
    this.folder = buildsFolder(results);
  }

  find(kind: Kind, key: readonly string[]): KeptBuild | null {
    const kept = this.read(this.entryOf(kind, key));
    if (kept !== null) utimesSync(dirname(kept.folder), new Date(), new Date());
    return kept;
  }

  all(kind: Kind): KeptBuild[] {
    return buildsOfKind(this.results, kind).flatMap((entry) => this.read(entry) ?? []);
  }

  /** `fill` may put files into an empty folder, and gives the record. With null, nothing is kept. */
  async keep(
    kind: Kind,
    key: readonly string[],
    fill: (folder: string) => Promise<BuildRecord | null>,
  ): Promise<KeptBuild | null> {
    const [draft, entry] = [join(this.folder, `draft-${randomUUID()}`), this.entryOf(kind, key)];
    try {
      mkdirSync(join(draft, "made"), { recursive: true });
      chmodSync(draft, 0o700);
      const record = await fill(join(draft, "made"));
      if (record === null) return null;
      writeFileSync(
        join(draft, RECORD),
        JSON.stringify({ ...record, bytes: sizeOf(join(draft, "made")) }),
      );
      discard(entry);
      renameSync(draft, entry);
      this.dropOldest(kind);
      return { ...record, folder: join(entry, "made") };
    } catch (error) {
      if (error instanceof InterruptedError) throw error;
      return null;
    } finally {
      if (existsSync(draft)) remove(draft);
    }
  }

  private read(entry: string): KeptBuild | null {
    const folder = join(entry, "made");
    try {
      const { bytes, ...record } = JSON.parse(String(readIfThere(join(entry, RECORD))));
      return record.inputs && sizeOf(folder) === bytes ? { ...record, folder } : null;
    } catch {
      return null;
    }
  }

  private entryOf(kind: Kind, key: readonly string[]): string {
    return join(this.folder, `${kind}-${sha256(JSON.stringify(key)).slice(0, 32)}`);
  }

  private dropOldest(kind: Kind): void {
    const newestFirst = (wanted: Kind | "draft"): { path: string; time: number }[] =>
      buildsOfKind(this.results, wanted)
        .map((path) => ({ path, time: statSync(path).mtimeMs }))
        .sort((a, b) => b.time - a.time);
    const abandoned = newestFirst("draft").filter(({ time }) => time < Date.now() - STALE_DRAFT_MS);
    for (const { path } of [...newestFirst(kind).slice(MOST_KEPT[kind]), ...abandoned])
      discard(path);
  }
}
