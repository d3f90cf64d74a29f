/** Finds and reads the result files of other tools. */

import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { UsageError, withFile } from "../../model/errors.ts";
import { readBytes, readTextFile } from "../../system/files/read-file.ts";
import type { Config } from "../config.ts";
import type { ForeignRun } from "./foreign-run.ts";
import type { KnownSteps } from "./pahcer-results.ts";
import { readPahcerBests, readPahcerResult } from "./pahcer-results.ts";
import { readPsytesterResult } from "./psytester-results.ts";

const BESTS_FILE = "best_scores.json";
const MAX_MB = 256;
const HEAD_BYTES = 64;

function filesIn(path: string): string[] {
  if (!withFile("read", path, () => statSync(path)).isDirectory()) return [path];
  const options = { cwd: path, deep: 3, caseSensitiveMatch: false, ignore: ["**/node_modules/**"] };
  const files = globSync(["**/result_*.json", `**/${BESTS_FILE}`, "**/*.res"], options).sort();
  if (files.length === 0)
    throw new UsageError(`${path} has no result_*.json of pahcer, and no .res file of psytester`);
  return files.map((file) => join(path, file));
}

function stepsOf({ problem, solvers }: Config): KnownSteps {
  const steps = [...solvers.values()].flatMap((solver) =>
    solver.kind === "program" && solver.source.inPlace ? solver.source.steps : [],
  );
  const source = steps.length === 0 ? undefined : problem?.source();
  const tools = [
    ...steps.filter(({ measured }) => !measured),
    ...(source?.kind === "external" ? source.judgeSteps : []),
  ];
  return {
    solver: steps.filter(({ measured }) => measured).map(({ command }) => command),
    tools: tools.map(({ command }) => command),
  };
}

/** The runs in some files and folders, each with its file. A file that is no result is passed over; a damaged one is an error. */
export function readResults(
  paths: readonly string[],
  config: Config,
  warn: (text: string) => void,
): (ForeignRun & { path: string })[] {
  const files = paths.flatMap(filesIn);
  const isBests = (path: string): boolean => basename(path).toLowerCase() === BESTS_FILE;
  const steps = stepsOf(config);
  const others: string[] = [];
  const runs = files.flatMap((path) => {
    if (isBests(path)) return [];
    // Only a file that may be a result has to be text: Windows compilers write `.res` files too.
    const text = readBytes(path, MAX_MB).subarray(0, HEAD_BYTES).includes("{")
      ? readTextFile(path)
      : "";
    const run = /\.json$/i.test(path)
      ? readPahcerResult(path, text, steps)
      : readPsytesterResult(path, text, config.problem?.invalidScore);
    if (run === null) others.push(path);
    return run === null ? [] : { ...run, path };
  });
  const bests = files.filter(isBests).flatMap((path) => {
    const run = readPahcerBests(path, readTextFile(path), runs);
    return run === null ? [] : { ...run, path };
  });
  const named =
    others.length === 1 ? `${others[0]} is` : `${others[0]} and ${others.length - 1} more are`;
  const cause = `${named} no result of pahcer (a JSON file with "cases") or of psytester (lines such as {"id": 1, "score": 5})`;
  if (runs.length + bests.length === 0)
    throw new UsageError(others.length > 0 ? cause : `${files[0]} holds no case`);
  if (others.length > 0) warn(`passed over: ${cause}.`);
  return [...runs, ...bests];
}
