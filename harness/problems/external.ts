import { resolve } from "node:path";
import type { Judgement } from "../../contracts/index.ts";
import { fill, fillAll } from "../config/placeholders.ts";
import { compilePattern } from "../config/score-pattern.ts";
import type { Lane } from "../execution/lane.ts";
import type { Attempt } from "../execution/outcome.ts";
import { lastWords, withWords } from "../execution/processes/ending.ts";
import { runTool } from "../execution/processes/tool.ts";
import type { Command, ExternalProblem } from "../store/format.ts";
import type { Store } from "../store/store.ts";
import { type Contest, type Input, JudgeError } from "./contest.ts";
import { cachedGenerator } from "./generator.ts";
import { readInput, storeInput, unseenInput } from "./input-files.ts";
import { dataLines, findClaim, judgeClaim } from "./printed.ts";
import { pictureBy } from "./private-folder.ts";

/** A contest whose inputs and scores come from files and programs. */
export function externalContest(problem: ExternalProblem, store: Store): Contest {
  const { inputs, generate, invalidScore, inputMetrics } = problem;
  const root = store.findFolder(problem.root);
  const pattern = compilePattern(problem.pattern);
  const wanted = problem.pattern === undefined ? '"Score = N"' : `that matches ${problem.pattern}`;
  let generator: ReturnType<typeof cachedGenerator> | undefined;
  const adopt = async (seed: string, data: Buffer): Promise<Input> =>
    storeInput(store.objects, seed, data, inputMetrics);

  async function score(
    command: Command,
    input: Input,
    attempt: Attempt,
    lane: Lane,
  ): Promise<Judgement> {
    const files = {
      input: lane.asFile(input.data, "input"),
      output: lane.asFile(attempt.output, "answer"),
    };
    const filled = fillAll(command, {
      seed: input.seed,
      ...files,
      time_limit_ms: attempt.timeLimitMs ?? "",
    });
    const { stdout, stderr, fault, exited } = await runTool(lane, filled, root);
    const claim = findClaim(pattern, [stdout, stderr]);
    const judgement =
      claim &&
      judgeClaim(claim, pattern, invalidScore, `${lastWords(stdout)}\n${lastWords(stderr)}`);
    // A scorer may well exit with an error once it has said that the answer is wrong.
    if (fault !== null && !(exited && judgement?.ok === false))
      throw new JudgeError(`the scorer ${fault}`);
    if (judgement === undefined) {
      throw new JudgeError(
        withWords(`the scorer printed no line ${wanted}`, stdout.length > 0 ? stdout : stderr),
      );
    }
    return { ...judgement, metrics: { ...dataLines(stderr, stdout), ...judgement.metrics } };
  }

  return {
    adopt,
    async input(seed, lane) {
      if (inputs !== undefined)
        return adopt(seed, readInput(resolve(root, fill(inputs, { seed }))));
      if (generate === undefined) return unseenInput(seed);
      generator ??= cachedGenerator(generate, problem.sources, root, store);
      return adopt(seed, await generator(seed, lane));
    },
    async picture({ seed, data }, output, lane) {
      const command = problem.vis ?? problem.score;
      const files = { input: lane.asFile(data, "input"), output: lane.asFile(output, "answer") };
      return command && pictureBy(fillAll(command, { seed, ...files }), root, lane);
    },
    async judge(input, attempt, lane) {
      const tested = attempt.claim && judgeClaim(attempt.claim, pattern, invalidScore);
      if (problem.score !== undefined && tested?.ok !== false)
        return score(problem.score, input, attempt, lane);
      if (tested !== undefined) return tested;
      if (problem.tester !== undefined)
        throw new JudgeError(withWords(`the tester printed no line ${wanted}`, attempt.log));
      const claim = findClaim(pattern, [attempt.log]);
      if (claim !== undefined) return judgeClaim(claim, pattern, invalidScore);
      return {
        ok: false,
        reason: `the solver printed no line ${wanted} on stderr, and the problem has no scorer`,
      };
    },
  };
}
