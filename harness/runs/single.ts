import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FormatError, type Metrics } from "../../contracts/index.ts";
import { seedFileName } from "../config/seeds.ts";
import { readTextFile } from "../config/text-file.ts";
import { UsageError, withFile } from "../errors.ts";
import { builtInProblem } from "../problems/built-in.ts";
import type { Input } from "../problems/contest.ts";
import { openContest } from "../problems/open.ts";
import { bytesOf } from "../store/payload.ts";
import type { Workspace } from "./workspace.ts";

export async function* generate(workspace: Workspace, seeds: string[]): AsyncGenerator<Input> {
  const contest = await openContest((await workspace.problem()).definition);
  for (const seed of seeds) yield contest.input(seed, workspace.local.lanes[0]);
}

export function writeInput({ seed, data }: Input, folder: string): string {
  const path = join(folder, seedFileName(seed));
  withFile("write", path, () => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, bytesOf(data));
  });
  return path;
}

export interface Scored {
  verdict: "OK" | "WA";
  score: number | null;
  metrics: Metrics;
  message: string | null;
  drawing?: string;
}

/** Judges one answer, outside any run. */
export async function scoreFiles(
  workspace: Workspace,
  inputPath: string,
  outputPath: string,
  draw?: { colour: boolean },
): Promise<Scored> {
  const problem = await builtInProblem((await workspace.problem()).definition.name);
  const [input, output] = [inputPath, outputPath].map(readTextFile);
  try {
    const judgement = problem.score(input, output);
    const metrics = { ...problem.measure?.(input), ...judgement.metrics };
    const drawing = draw && problem.draw?.(input, output, draw);
    return judgement.ok
      ? { verdict: "OK", score: judgement.score, metrics, message: null, drawing }
      : { verdict: "WA", score: null, metrics, message: judgement.reason, drawing };
  } catch (error) {
    throw error instanceof FormatError ? new UsageError(`${inputPath}: ${error.message}`) : error;
  }
}
