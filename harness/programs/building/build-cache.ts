/** `results/builds/`: what earlier builds made, each with the list of all that it read. */

import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildsFolder, buildsOfKind, partsOfBuild } from "../../store/unused-files.ts";
import { remove, removeIfEmpty, sizeOf } from "../../system/files/folders.ts";
import { hashIfThere, sha256, stampOf } from "../../system/files/hash.ts";
import { readIfThere } from "../../system/files/read-file.ts";
import type { BuildInputs } from "../languages/solver-code.ts";

const RECORD = "record.json";
/** A precompiled header is over 100 MB. */
const MOST_KEPT = { program: 50, header: 4 };
const STALE_DRAFT_MS = 3_600_000;

type Kind = keyof typeof MOST_KEPT;

interface BuildRecord {
  /** Paths with their hashes, and paths with their stamps. */
  own: [string, string][];
  system: [string, string][];
  /** The size of what was made. */
  bytes: number;
}

function stampOrNone(path: string): string {
  try {
    return stampOf(path);
  } catch {
    // A part of the path is a file.
    return "none";
  }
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

  /** The folder with what that build made, if nothing that it read has changed. */
  find(kind: Kind, key: readonly string[]): string | null {
    const entry = this.entryOf(kind, key);
    try {
      const { own, system, bytes } = JSON.parse(
        String(readIfThere(join(entry, RECORD))),
      ) as BuildRecord;
      const isFresh =
        own.every(([path, hash]) => hashIfThere(path) === hash) &&
        system.every(([path, stamp]) => stampOrNone(path) === stamp) &&
        sizeOf(join(entry, "made")) === bytes;
      if (!isFresh) return null;
      utimesSync(entry, new Date(), new Date());
      return join(entry, "made");
    } catch {
      return null;
    }
  }

  /**
   * `fill` puts what a build has made into an empty folder, and says what the build read. It is not kept
   * if one of those files has changed since `startedAt`.
   */
  async keep(
    kind: Kind,
    key: readonly string[],
    startedAt: number,
    fill: (folder: string) => Promise<BuildInputs | null>,
  ): Promise<string | null> {
    const [draft, entry] = [join(this.folder, `draft-${randomUUID()}`), this.entryOf(kind, key)];
    try {
      mkdirSync(join(draft, "made"), { recursive: true });
      const inputs = await fill(join(draft, "made"));
      if (inputs === null) return null;
      const record: BuildRecord = {
        own: inputs.own.map((path) => [path, hashIfThere(path)]),
        system: inputs.system.map((path) => [path, stampOrNone(path)]),
        bytes: sizeOf(join(draft, "made")),
      };
      const present = [...record.own, ...record.system].filter(([, stamp]) => stamp !== "none");
      if (present.some(([path]) => statSync(path).ctimeMs > startedAt + 1)) return null;
      writeFileSync(join(draft, RECORD), JSON.stringify(record));
      discard(entry);
      renameSync(draft, entry);
      this.dropOldest(kind);
      return join(entry, "made");
    } catch {
      return null;
    } finally {
      if (existsSync(draft)) remove(draft);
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
