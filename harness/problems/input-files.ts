import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { resolve, sep } from "node:path";
import { escapePath, globSync } from "tinyglobby";
import type { Metrics } from "../../contracts/index.ts";
import { fill } from "../config/placeholders.ts";
import { causeOf, UsageError } from "../errors.ts";
import { type Objects, sha256 } from "../store/objects.ts";
import { EMPTY } from "../store/payload.ts";
import { type Input, JudgeError } from "./contest.ts";
import { toMetric } from "./printed.ts";

const FIRST_LINE_BYTES = 4096;
const SEED = /\{seed(?::\d+)?\}/g;

/** Text as a judge would give it: no byte order mark, and LF line ends. Other bytes stay as they are. */
export function asOnJudge(data: Buffer): Buffer {
  const saved = data.includes("\r\n") || data[0] === 0xef;
  if (!saved || data.includes(0) || !isUtf8(data)) return data;
  return Buffer.from(new TextDecoder().decode(data).replaceAll("\r\n", "\n"));
}

function firstLineMetrics(data: Buffer, names: readonly string[]): Metrics {
  if (names.length === 0) return {};
  const words = data
    .toString("utf8", 0, FIRST_LINE_BYTES)
    .trim()
    .split("\n")[0]
    .trim()
    .split(/\s+/);
  const pairs = names.slice(0, words.length).map((name, place) => [name, toMetric(words[place])]);
  return Object.fromEntries(pairs.filter(([name]) => name !== "" && name !== "_"));
}

/** Keeps an input in the store, where `rescore` and `report` find it again. */
export function storeInput(
  objects: Objects,
  seed: string,
  data: Buffer,
  names: readonly string[] = [],
): Input {
  const hash = sha256(data);
  const file = { path: objects.putInput(data, hash), offset: 0, length: data.length };
  return { seed, data: file, hash, metrics: firstLineMetrics(data, names) };
}

export function unseenInput(seed: string): Input {
  return { seed, data: EMPTY, hash: null, metrics: {} };
}

export function readInput(path: string): Buffer {
  try {
    return asOnJudge(readFileSync(path));
  } catch (error) {
    throw new JudgeError(`cannot read the input ${path}: ${causeOf(error)}`);
  }
}

/** The seeds that have a file by a template such as `in/{seed:04}.txt`, in rising order. */
export function seedsWithFiles(template: string, root: string): string[] {
  const whole = resolve(root, template).split(sep).join("/");
  const start = whole.search(SEED);
  const glob = template.split(SEED).map(escapePath).join("*");
  const seeds = globSync(glob, { cwd: root, absolute: true }).flatMap((path) => {
    const digits = /^\d+/.exec(path.slice(start))?.[0];
    const seed = digits === undefined ? null : BigInt(digits);
    return seed !== null && path === fill(whole, { seed: String(seed) }) ? [seed] : [];
  });
  if (seeds.length === 0) throw new UsageError(`no input file matches ${resolve(root, template)}`);
  return [...new Set(seeds)].sort((a, b) => (a < b ? -1 : 1)).map(String);
}

export function checkInputFiles(pathOf: (seed: string) => string, seeds: readonly string[]): void {
  const missing = seeds.find((seed) => !existsSync(pathOf(seed)));
  if (missing !== undefined)
    throw new UsageError(`seed ${missing} has no input: there is no ${pathOf(missing)}`);
}
