import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { posix, resolve, sep } from "node:path";
import { escapePath, globSync } from "tinyglobby";
import type { Metrics } from "../../contracts/index.ts";
import { causeOf, JudgeError, UsageError } from "../model/errors.ts";
import { fill, namesInputs } from "../model/placeholders.ts";
import { compareSeeds, isNumbered, seedNamed } from "../model/seeds.ts";
import type { ProblemDefinition } from "../model/task.ts";
import { unknownName } from "../model/unknown-name.ts";
import type { Input } from "../programs/attempt.ts";
import { toMetric } from "../programs/printed.ts";
import type { Store } from "../store/store.ts";
import { EMPTY } from "../system/files/payload.ts";
import { readBytes } from "../system/files/read-file.ts";

const FIRST_LINE_BYTES = 4096;
export const MAX_INPUT_MB = 1024;
const SEED = /\{seed(?::\d+)?\}/g;

/** Text as a judge would give it: no byte order mark, and LF line ends. Other bytes stay as they are. */
export function asOnJudge(data: Buffer): Buffer {
  const saved = data.includes("\r\n") || data[0] === 0xef;
  if (!saved || data.includes(0) || !isUtf8(data)) return data;
  return Buffer.from(new TextDecoder().decode(data).replaceAll("\r\n", "\n"));
}

export function firstLineMetrics(data: Buffer, names: readonly string[]): Metrics {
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
export function keepInput(store: Store, input: Input): Input {
  const { data, hash } = input;
  return hash === null ? input : { ...input, file: store.objects.putInput(data, hash) };
}

export function unseenInput(seed: string): Input {
  return { seed, data: EMPTY, hash: null, metrics: {} };
}

export function readInput(path: string): Buffer {
  try {
    const data = readBytes(path, MAX_INPUT_MB);
    // PowerShell's `>` writes this, and a solver reads no number from it.
    if (data[0] === 0xff && data[1] === 0xfe)
      throw new UsageError(`${path} is UTF-16; save it as UTF-8`);
    return asOnJudge(data);
  } catch (error) {
    throw new JudgeError(`there is no input: ${causeOf(error)}`);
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
    return seed !== null && path === fill(whole, { seed: String(seed) }) ? [String(seed)] : [];
  });

  return [...new Set(seeds)].sort(compareSeeds);
}

/** The files of a pattern such as `in/*.in`, in order. A file's seed is what the stars stand for. */
function namedFiles(pattern: string, root: string): Map<string, string> {
  const parts = posix.normalize(pattern).split(/\*+/);
  const start = resolve(root, `${parts[0]}*`).length - 1;
  const glob = posix.normalize(pattern).replace(/[^*]+/g, escapePath);
  const files = new Map<string, string>();
  for (const path of globSync(glob, { cwd: root, absolute: true }).sort()) {
    const seed = seedNamed(path.slice(start, path.length - parts[parts.length - 1].length));
    if (files.has(seed))
      throw new UsageError(
        `${files.get(seed)} and ${path} would both be the input "${seed}". Rename one of them`,
      );
    files.set(seed, path);
  }
  return new Map([...files].sort(([a], [b]) => compareSeeds(a, b)));
}

/** The files that the config's `inputs` gives. */
export interface InputFiles {
  seeds(): string[];
  /** Where a seed's file is, or would be. */
  pathOf(seed: string): string;
}

export function inputFiles(inputs: string, root: string): InputFiles {
  if (!namesInputs(inputs))
    return {
      seeds: () => seedsWithFiles(inputs, root),
      pathOf: (seed) => resolve(root, fill(inputs, { seed })),
    };
  let found: Map<string, string> | undefined;
  const files = (): Map<string, string> => {
    found ??= namedFiles(inputs, root);
    return found;
  };
  return {
    seeds: () => [...files().keys()],
    pathOf: (seed) => files().get(seed) ?? resolve(root, inputs.replace(/\*(.*\*)?/, seed)),
  };
}

/** Refuses a seed whose ready input is missing. A generator makes only those that are numbers. */
export function checkInputFiles(
  problem: ProblemDefinition,
  seeds: readonly string[],
  store: Store,
): void {
  if (problem.kind !== "external" || problem.inputs === undefined) return;
  const { inputs, generate, root } = problem;
  const files = inputFiles(inputs, store.findFolder(root));
  const missing = seeds.find(
    (seed) => !(generate && isNumbered(seed)) && !existsSync(files.pathOf(seed)),
  );
  if (missing === undefined) return;
  throw new UsageError(
    namesInputs(inputs)
      ? `${inputs}: ${unknownName("input", missing, files.seeds())}`
      : `seed ${missing} has no input: there is no ${files.pathOf(missing)}. ` +
          'To have it made, add the contest\'s generator under [problem], as in generate = ["tools/gen", "{seeds}"]',
  );
}
