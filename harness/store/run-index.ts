import { writeFileSync } from "node:fs";
import { join } from "node:path";
import CRC32 from "crc-32";
import type { BriefHeader, RunDigest, RunHistory } from "../model/digest.ts";
import { digestOf, InputTable } from "../model/digest.ts";
import type { Run } from "../model/run.ts";
import { byAge } from "../model/run.ts";
import { replaceFile } from "../system/files/atomic.ts";
import { sha256 } from "../system/files/hash.ts";
import { readIfThere } from "../system/files/read-file.ts";
import type { IndexEntry } from "./index-file.ts";
import { decodeIndex, encodeIndex } from "./index-file.ts";

/** Runs are spread over this many files, so that one new run rewrites only a small part. */
const FILES = 16;

export interface CheckedRun {
  run: Run;
  damaged: boolean;
}

const fileOf = (id: string): number => (CRC32.str(id) >>> 0) % FILES;

/**
 * A cache of every run's digest. An entry is used only while the run's files have the stamp that it
 * was made from, so the index needs no lock, and deleting it loses nothing.
 */
export class RunIndex {
  /** If false, what is new is kept in memory only. */
  isSaved = true;
  private readonly folder: string;
  private readonly warn: (text: string) => void;
  private readonly inputs = new InputTable();
  private readonly entries = new Map<string, IndexEntry>();
  private readonly outdatedFiles = new Set<number>();
  private loaded = false;

  constructor(folder: string, warn: (text: string) => void) {
    this.folder = folder;
    this.warn = warn;
  }

  /** `stamps` has the present stamp of every run, by id. `read` is called for those that changed. */
  update(stamps: ReadonlyMap<string, string>, read: (id: string) => CheckedRun | null): RunHistory {
    if (!this.loaded) this.load();
    for (const [id, { stamp }] of this.entries) {
      if (stamps.get(id) === stamp) continue;
      this.entries.delete(id);
      this.outdatedFiles.add(fileOf(id));
    }
    const runs: RunDigest[] = [];
    for (const [id, stamp] of stamps) {
      const digest = this.entries.get(id)?.digest ?? this.add(stamp, read(id));
      if (digest !== null) runs.push(digest);
    }
    if (this.isSaved) this.save();
    return { runs: runs.sort((a, b) => byAge(a.header, b.header)), inputs: this.inputs };
  }

  /** A run's header as it was when the index was last written. */
  cachedHeader(id: string): BriefHeader | undefined {
    if (!this.loaded) this.load();
    return this.entries.get(id)?.digest.header;
  }

  /** A digest whose version is a hash, since the whole text names every file. */
  digestOf(run: Run): RunDigest {
    const digest = digestOf(run, this.inputs);
    return { ...digest, version: sha256(digest.version) };
  }

  /** A damaged run is not cached, so that every command reports it until it is repaired. */
  private add(stamp: string, found: CheckedRun | null): RunDigest | null {
    if (found === null) return null;
    const digest = this.digestOf(found.run);
    if (found.damaged) return digest;
    this.entries.set(digest.header.id, { stamp, digest });
    this.outdatedFiles.add(fileOf(digest.header.id));
    return digest;
  }

  private path(file: number): string {
    return join(this.folder, `${file}.bin`);
  }

  private load(): void {
    this.loaded = true;
    for (let file = 0; file < FILES; file++) {
      const bytes = readIfThere(this.path(file));
      const entries = bytes === null ? [] : decodeIndex(bytes, this.inputs);
      for (const entry of entries ?? []) this.entries.set(entry.digest.header.id, entry);
      if (entries !== null) continue;
      this.warn(`${this.path(file)} was damaged, and is made again from the runs.`);
      this.outdatedFiles.add(file);
    }
  }

  private save(): void {
    for (const file of this.outdatedFiles) {
      const own = [...this.entries].filter(([id]) => fileOf(id) === file).map(([, entry]) => entry);
      const bytes = encodeIndex(own, this.inputs);
      try {
        replaceFile(this.path(file), (temporary) => writeFileSync(temporary, bytes));
      } catch {
        // A full or read-only disk makes the next command slower, but not wrong.
      }
    }
    this.outdatedFiles.clear();
  }
}
