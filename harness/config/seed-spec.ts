import { resolve } from "node:path";
import { at, UsageError } from "../model/errors.ts";
import { parseSeedList, SeedList } from "../model/seeds.ts";
import { readTextFile } from "../system/files/read-file.ts";

const MAX_FILE_MB = 32;

/** Where the forms `@FILE` and `failed:RUN` look. */
export interface SeedSources {
  folder?: string;
  /** Whether the inputs have names. If not, a word is a typing error. */
  takesNames?: boolean;
  failed?(run: string): string[];
}

function readSeedFile(path: string, takesNames: boolean): string[] {
  const list = new SeedList(takesNames);
  const text = readTextFile(path, MAX_FILE_MB);
  let line = 1;
  for (const [piece] of text.matchAll(/\r\n?|\n|[^\r\n]+/g)) {
    if (piece.startsWith("\r") || piece === "\n") line++;
    else at(`${path}: line ${line}`, () => list.add(piece.split("#")[0]));
  }
  if (list.listed === 0) throw new UsageError(`${path} holds no seed`);
  return list.seeds();
}

/** Reads `0-99`, `1,5,10-19`, `@FILE` or `failed:RUN`. Gives the seeds in that order, each once. */
export function parseSeeds(spec: string, sources: SeedSources = {}): string[] {
  const { folder = ".", takesNames = false } = sources;
  if (spec.startsWith("@")) return readSeedFile(resolve(folder, spec.slice(1)), takesNames);
  if (!spec.startsWith("failed:") || sources.failed === undefined)
    return parseSeedList(spec, takesNames);
  const run = spec.slice("failed:".length);
  const failed = sources.failed(run);
  if (failed.length === 0) throw new UsageError(`no case failed in the run "${run}"`);
  return failed;
}
