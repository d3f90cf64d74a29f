import { resolve } from "node:path";
import { excerpt } from "../../scorer/lines.ts";
import { at, UsageError } from "../errors.ts";
import { readTextFile } from "./text-file.ts";

const MAX_SEEDS = 1_000_000;
const LARGEST_SEED = 2n ** 64n - 1n;

/** Where the forms `@FILE` and `failed:RUN` look. */
export interface SeedSources {
  folder?: string;
  failed?(run: string): string[];
}

function add(seeds: Set<string>, item: string): void {
  const match = /^(\d{1,40})(?:\s*-\s*(\d{1,40}))?$/.exec(item);
  if (match === null) {
    throw new UsageError(`expected a seed (7) or a range (0-99); found ${excerpt(item)}`);
  }
  const first = BigInt(match[1]);
  const last = BigInt(match[2] ?? match[1]);
  if (last < first) throw new UsageError(`the range ${item} ends before it starts`);
  if (last > LARGEST_SEED)
    throw new UsageError(`${last} is past the largest seed, ${LARGEST_SEED}`);
  const tooMany = `more than ${MAX_SEEDS.toLocaleString("en-US")} seeds, the most for one run`;
  if (last - first >= MAX_SEEDS) throw new UsageError(tooMany);
  for (let seed = first; seed <= last; seed++) seeds.add(String(seed));
  if (seeds.size > MAX_SEEDS) throw new UsageError(tooMany);
}

function addList(seeds: Set<string>, list: string): void {
  for (const item of list.split(",")) if (item.trim() !== "") add(seeds, item.trim());
}

/** Seeds in the order given, each once, as decimal strings. */
export function parseSeeds(spec: string, sources: SeedSources = {}): string[] {
  if (spec.startsWith("failed:") && sources.failed !== undefined) {
    const run = spec.slice("failed:".length);
    const failed = sources.failed(run);
    if (failed.length === 0) throw new UsageError(`no case failed in the run "${run}"`);
    return failed;
  }
  const seeds = new Set<string>();
  if (spec.startsWith("@")) {
    const path = resolve(sources.folder ?? ".", spec.slice(1));
    for (const [index, line] of readTextFile(path)
      .split(/\r\n?|\n/)
      .entries()) {
      at(`${path}: line ${index + 1}`, () => addList(seeds, line.split("#")[0]));
    }
  } else {
    addList(seeds, spec);
  }
  if (seeds.size === 0) throw new UsageError(`"${spec}" holds no seed`);
  return [...seeds];
}

/** The shortest list of ranges that `parseSeeds` reads back as these seeds, in this order. */
export function formatSeeds(seeds: readonly string[]): string {
  const ranges: string[] = [];
  let start = 0;
  for (let end = 1; end <= seeds.length; end++) {
    if (end < seeds.length && BigInt(seeds[end]) === BigInt(seeds[end - 1]) + 1n) continue;
    ranges.push(end - start === 1 ? seeds[start] : `${seeds[start]}-${seeds[end - 1]}`);
    start = end;
  }
  return ranges.join(",");
}

/** The name of a seed's file, as in the official tools: `0007.txt`. */
export function seedFileName(seed: string): string {
  return `${seed.padStart(4, "0")}.txt`;
}
