import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import type { Metrics } from "../../contracts/index.ts";
import type { Files } from "../model/task.ts";
import { sha256 } from "../system/files/hash.ts";
import { readIfThere } from "../system/files/read-file.ts";
import { PART_HASH_DIGITS } from "./journal.ts";
import type { Store } from "./store.ts";

const entrySchema = z.tuple([
  z.string(),
  z.record(z.string(), z.union([z.number(), z.string()])),
  z.record(z.string(), z.string()),
]);

/** `measures/VERSION.jsonl`: the metrics that one version of `[problem] measure` gave for each input. */
export class MeasureCache {
  private readonly path: string;
  private readonly known = new Map<string, Metrics>();

  /** `isCurrent` is asked about the files that the command opened for each entry. */
  constructor(store: Store, version: string, isCurrent: (files: Files) => boolean) {
    this.path = join(store.folder, "measures", `${version}.jsonl`);
    for (const line of String(readIfThere(this.path) ?? "").split("\n")) {
      const [checksum, json] = [line.slice(0, PART_HASH_DIGITS), line.slice(PART_HASH_DIGITS)];
      // A damaged entry is measured again.
      if (!sha256(json).startsWith(checksum) || json === "") continue;
      const { data } = entrySchema.safeParse(JSON.parse(json));
      if (data !== undefined && isCurrent(data[2])) this.known.set(data[0], data[1]);
    }
  }

  get(key: string): Metrics | undefined {
    return this.known.get(key);
  }

  set(key: string, metrics: Metrics, files: Files): void {
    this.known.set(key, metrics);
    const json = JSON.stringify([key, metrics, files]);
    try {
      // A results folder that has been deleted is not made again.
      if (!existsSync(dirname(this.path))) mkdirSync(dirname(this.path));
      appendFileSync(this.path, `${sha256(json).slice(0, PART_HASH_DIGITS)}${json}\n`);
    } catch {
      // Without the cache, the next command measures the input again.
    }
  }
}
