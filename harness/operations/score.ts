import { UsageError } from "../model/errors.ts";
import { awaitsProof, blameAnswer } from "../model/tool-failure.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { asOnJudge, MAX_INPUT_MB } from "../problems/input-files.ts";
import type { JudgeResult } from "../problems/judge-result.ts";
import { judgeAttempt } from "../problems/judge-result.ts";
import { bareAttempt } from "../programs/attempt.ts";
import { readBytes, readTextFile } from "../system/files/read-file.ts";
import { asUsageError } from "../workspace/choose-inputs/make-inputs.ts";
import { withPresentJudge } from "../workspace/choose-problem/tools.ts";
import { inWorkspace } from "../workspace/open.ts";

export type ScoreOptions = OptionsOf<"score">;

export interface ScoreResult extends JudgeResult {
  drawing?: string;
}

/** `seedbed score`: judges one answer, outside any run. */
export function score(options: ScoreOptions): Promise<ScoreResult> {
  return inWorkspace(COMMANDS.score, options, async (workspace) => {
    const { input: inputPath, output: outputPath, draw, colour = false } = workspace.options;
    const { slot, store } = workspace;
    const definition = withPresentJudge(await workspace.builtProblem(), store);
    const isExternal = definition.kind === "external";
    if (isExternal && definition.judgeSteps.length === 0) {
      throw new UsageError(
        `${definition.name} has no scorer that can judge a stored answer; add \`score\` to the config`,
      );
    }
    const [data, output] = [inputPath, outputPath].map((path) =>
      asOnJudge(isExternal ? readBytes(path, MAX_INPUT_MB) : Buffer.from(readTextFile(path))),
    );
    const problem = await workspace.local.problems.get(definition);
    const input = await problem.inputFrom("0", data, slot).catch(asUsageError(inputPath));
    const given = await judgeAttempt(problem, input, bareAttempt(output), slot);
    // A built-in scorer fails only on a malformed input.
    const blamesAnswer = isExternal && awaitsProof(given) && store.hasJudged(definition);
    const result = blamesAnswer ? blameAnswer(given) : given;
    if (result.verdict === "JE") throw new UsageError(`${inputPath}: ${result.message}`);
    const drawing = draw
      ? await problem.draw?.(input, output, colour, slot).catch(asUsageError(inputPath))
      : undefined;
    if (draw && drawing === undefined)
      workspace.warn(`${definition.name} has no drawing for a terminal.`);
    return { ...result, metrics: { ...input.metrics, ...result.metrics }, drawing };
  });
}
