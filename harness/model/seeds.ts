/** A seed is a number in decimal, or the name of an input file. */

import { excerpt } from "../../scorer/lines.ts";
import { UsageError } from "./errors.ts";

export const MAX_SEEDS = 1_000_000;
/** A list may repeat seeds, but a list that is longer than this is refused before it is expanded. */
const MAX_LISTED = 2 * MAX_SEEDS;
const LARGEST_SEED = 2n ** 64n - 1n;
const RANGE = /^(\d+)(?:\s*-\s*(\d+))?$/;
/** A name is safe as a file's name, as a word of a command, and in a list of seeds. */
const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}\p{M}_.+-]*$/u;

export const isNumbered = (seed: string): boolean => /^\d+$/.test(seed);
const isName = (text: string): boolean => NAME.test(text) && !RANGE.test(text);
export const isSeed = (text: string): boolean => /^\d{1,20}$/.test(text) || isName(text);

/** The seed for a part of a file's path. `_` takes the place of each sign that a name cannot have. */
export function seedNamed(text: string): string {
  if (isNumbered(text)) return BigInt(text) > LARGEST_SEED ? `_${text}` : String(BigInt(text));
  const name = text.normalize().replace(/^[^\p{L}\p{N}]|^$|[^\p{L}\p{N}\p{M}.+-]/gu, "_");
  return isName(name) ? name : name.replace("-", "_");
}

/** Numbers in rising order, and then names, in which `a2` comes before `a10`. */
export function compareSeeds(a: string, b: string): number {
  if (isNumbered(a) && isNumbered(b)) return a.length - b.length || Number(a > b) - Number(a < b);
  return (
    Number(isNumbered(b)) - Number(isNumbered(a)) || a.localeCompare(b, "en", { numeric: true })
  );
}

/** A seed as a metric, for charts and groups. */
export const seedAsMetric = (seed: string): number | string =>
  isNumbered(seed) ? Number(seed) : seed;

function tooMany(): UsageError {
  return new UsageError(
    `more than ${MAX_SEEDS.toLocaleString("en-US")} seeds, the most for one run`,
  );
}

function parseRange(item: string): [bigint, bigint] {
  const match = item.length > 100 ? null : RANGE.exec(item);
  if (match === null) {
    throw new UsageError(`expected a seed (7) or a range (0-99); found ${excerpt(item)}`);
  }
  const first = BigInt(match[1]);
  const last = BigInt(match[2] ?? match[1]);
  if (last < first) throw new UsageError(`the range ${item} ends before it starts`);
  if (last > LARGEST_SEED)
    throw new UsageError(`${last} is past the largest seed, ${LARGEST_SEED}`);
  return [first, last];
}

/** Collects lists such as `1,5,10-19` and `small,large`. */
export class SeedList {
  private readonly items: (string | [bigint, bigint])[] = [];
  private readonly takesNames: boolean;
  /** How many seeds were listed, repeats included. */
  listed = 0;

  constructor(takesNames: boolean) {
    this.takesNames = takesNames;
  }

  add(list: string): this {
    for (const [written] of list.matchAll(/[^,\s][^,]*/g)) {
      const text = written.trim();
      const item = this.takesNames && isName(text) ? text.normalize() : parseRange(text);
      const count = typeof item === "string" ? 1 : Number(item[1] - item[0]) + 1;
      this.listed += count;
      if (count > MAX_SEEDS || this.listed > MAX_LISTED) throw tooMany();
      this.items.push(item);
    }
    return this;
  }

  /** The seeds in the order given, each once. */
  seeds(): string[] {
    const seeds = new Set<string>();
    for (const item of this.items) {
      if (typeof item === "string") seeds.add(item);
      else for (let seed = item[0]; seed <= item[1]; seed++) seeds.add(String(seed));
      if (seeds.size > MAX_SEEDS) throw tooMany();
    }
    return [...seeds];
  }
}

function readList(list: string, takesNames = true): SeedList {
  const read = new SeedList(takesNames).add(list);
  if (read.listed === 0) throw new UsageError(`"${list}" holds no seed`);
  return read;
}

export function parseSeedList(list: string, takesNames = true): string[] {
  return readList(list, takesNames).seeds();
}

/** Throws if `parseSeedList` would. It expands only a list that may be too long. */
export function checkSeedList(list: string): string {
  if (readList(list).listed > MAX_SEEDS) parseSeedList(list);
  return list;
}

/** The shortest list of ranges that `parseSeedList` reads back as these seeds, in this order. */
export function formatSeeds(seeds: readonly string[]): string {
  const ranges: string[] = [];
  const follows = (seed: string, before: string): boolean =>
    isNumbered(seed) && isNumbered(before) && BigInt(seed) === BigInt(before) + 1n;
  let start = 0;
  for (let end = 1; end <= seeds.length; end++) {
    if (end < seeds.length && follows(seeds[end], seeds[end - 1])) continue;
    ranges.push(end - start === 1 ? seeds[start] : `${seeds[start]}-${seeds[end - 1]}`);
    start = end;
  }
  return ranges.join(",");
}

/** The name of a seed's file, as in the official tools: `0007.txt`. */
export function seedFileName(seed: string): string {
  return `${isNumbered(seed) ? seed.padStart(4, "0") : seed}.txt`;
}
