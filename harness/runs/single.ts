import { mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { FormatError, type Metrics } from "../../contracts/index.ts";
import { seedFileName } from "../config/seeds.ts";
import { readTextFile } from "../config/text-file.ts";
import { at, UsageError, withFile } from "../errors.ts";
import { bareAttempt } from "../execution/outcome.ts";
import { type Ruling, rule } from "../execution/run-case.ts";
import { type Input, JudgeError } from "../problems/contest.ts";
import { asOnJudge } from "../problems/input-files.ts";
import { type Filter, parseWhere } from "../statistics/where.ts";
import type { ProblemDefinition } from "../store/format.ts";
import { writePayload } from "../store/payload.ts";
import type { Workspace } from "./workspace.ts";

/** Outside a run there is no case to be JE: a fault of the tools is the command's own. */
function refuse(place: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof JudgeError)) throw error;
    throw new UsageError(
      `${place}: ${error.cause instanceof FormatError ? error.cause.message : error.message}`,
    );
  };
}

export async function* generate(workspace: Workspace, seeds: string[]): AsyncGenerator<Input> {
  const { definition } = await workspace.builtProblem();
  const contest = await workspace.local.contests.get(definition);
  for (const seed of seeds) {
    const input = await contest.input(seed, workspace.local.lanes[0]).catch(refuse(`seed ${seed}`));
    if (input.hash === null)
      throw new UsageError(`${definition.name} has no inputs and no generator`);
    yield input;
  }
}

/** The seeds whose inputs meet a condition. */
export async function seedsWhere(
  workspace: Workspace,
  seeds: string[],
  where: string,
): Promise<string[]> {
  const kept: string[] = [];
  let filter: Filter | undefined;
  for await (const { seed, metrics } of generate(workspace, seeds)) {
    const figures: Metrics = { ...metrics, seed };
    filter ??= at("--where, which here can name only the input's metrics", () =>
      parseWhere(where, Object.keys(figures)),
    );
    if (filter.test((name) => figures[name])) kept.push(seed);
  }
  if (kept.length === 0)
    throw new UsageError(`--where: none of the ${seeds.length} seeds has ${where}`);
  return kept;
}

export function writeInput({ seed, data }: Input, folder: string): string {
  const path = join(folder, seedFileName(seed));
  withFile("write", path, () => {
    mkdirSync(folder, { recursive: true });
    writePayload(path, data);
  });
  return path;
}

/** Refuses a problem whose scores come only while its solver runs. */
export function checkHasScorer(problem: ProblemDefinition): void {
  const lacks =
    problem.kind === "external"
      ? problem.score === undefined
      : problem.kind === "pahcer" && problem.scoring.length === 0;
  if (lacks)
    throw new UsageError(
      `${problem.name} has no scorer that can judge a stored answer; add \`score\` to the config`,
    );
}

/** Judges one answer, outside any run. */
export async function scoreFiles(
  workspace: Workspace,
  inputPath: string,
  outputPath: string,
  draw?: { colour: boolean },
): Promise<Ruling & { drawing?: string }> {
  const { definition } = await workspace.builtProblem();
  checkHasScorer(definition);
  const takesText = definition.kind === "built-in" || definition.kind === "module";
  const [data, output] = [inputPath, outputPath].map((path) =>
    asOnJudge(
      takesText
        ? Buffer.from(readTextFile(path))
        : withFile("read", path, () => readFileSync(resolve(path))),
    ),
  );
  const [lane] = workspace.local.lanes;
  const contest = await workspace.local.contests.get(definition);
  const input = await contest.adopt("0", data, lane).catch(refuse(inputPath));
  const ruling = await rule(contest, input, bareAttempt(output), lane);
  if (ruling.verdict === "JE") throw new UsageError(`${inputPath}: ${ruling.message}`);
  const drawing =
    draw && (await contest.draw?.(input, output, draw.colour, lane).catch(refuse(inputPath)));
  if (draw && drawing === undefined)
    workspace.warn(`${definition.name} has no drawing for a terminal.`);
  return { ...ruling, metrics: { ...input.metrics, ...ruling.metrics }, drawing };
}
