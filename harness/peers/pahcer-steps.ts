import { mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { compilePattern } from "../config/score-pattern.ts";
import { withFile } from "../errors.ts";
import type { Contestant } from "../execution/contestant.ts";
import type { Lane } from "../execution/lane.ts";
import type { Attempt, Claim } from "../execution/outcome.ts";
import { variablesOf } from "../execution/processes/contestant.ts";
import { assess, lastWords } from "../execution/processes/ending.ts";
import { runTool } from "../execution/processes/tool.ts";
import { type Contest, type Input, JudgeError } from "../problems/contest.ts";
import { readInput, storeInput, unseenInput } from "../problems/input-files.ts";
import { dataLines, findClaim, judgeClaim } from "../problems/printed.ts";
import { pictureBy } from "../problems/private-folder.ts";
import { pathFrom } from "../solvers/snapshot.ts";
import type { BuiltFiles, PahcerProblem, ProblemDefinition, Step } from "../store/format.ts";
import { EMPTY, inMemoryIfSmall, type Payload, wholeFile, writePayload } from "../store/payload.ts";
import type { Store } from "../store/store.ts";

/** pahcer takes a score of 0 for a wrong answer. */
const INVALID_SCORE = 0;

export function fillSeed(text: string, seed: string): string {
  return text.replaceAll("{SEED}", seed).replaceAll("{SEED04}", seed.padStart(4, "0"));
}

/** The steps of one seed. */
class Steps {
  private readonly root: string;
  private readonly seed: string;
  /** Gives the file to use in place of one that a step names, if there is one. */
  private readonly standIn: (path: string) => string | undefined;

  constructor(root: string, seed: string, standIn: (path: string) => string | undefined) {
    this.root = root;
    this.seed = seed;
    this.standIn = standIn;
  }

  path(template: string): string {
    return resolve(this.root, fillSeed(template, this.seed));
  }

  place(step: Step): { command: string[]; folder: string; stdin: string | null } {
    const folder = this.path(step.folder);
    const command = step.command.map((template, place) => {
      const argument = fillSeed(template, this.seed);
      const isPath = place > 0 || /[\\/]/.test(argument);
      return (isPath && this.standIn(resolve(folder, argument))) || argument;
    });
    const stdin = step.stdin === undefined ? null : this.path(step.stdin);
    return { command, folder, stdin: stdin && (this.standIn(stdin) ?? stdin) };
  }

  save(template: string | undefined, payload: Payload): void {
    if (template === undefined) return;
    const path = this.path(template);
    withFile("write", path, () => {
      mkdirSync(dirname(path), { recursive: true });
      writePayload(path, payload);
    });
  }

  /** Runs a step that is not measured, and gives its stderr and stdout. */
  async tool(step: Step, lane: Lane): Promise<[Payload, Payload]> {
    const { command, folder, stdin } = this.place(step);
    const { stdout, stderr, fault } = await runTool(lane, command, folder, stdin);
    this.save(step.stdout, stdout);
    this.save(step.stderr, stderr);
    if (fault !== null) throw new JudgeError(`the step ${step.command[0]} ${fault}`);
    return [stderr, stdout];
  }
}

/** The steps up to the last measured one. They run where pahcer runs them, on the snapshot's files. */
export function stepsContestant(
  program: BuiltFiles & { steps: Step[] },
  problem: ProblemDefinition,
  root: string,
  copies: string,
): Contestant {
  const { pattern: source, input: inputFile } = problem as PahcerProblem;
  const pattern = compilePattern(source);
  return async ({ task, seed, onLog }, input, lane) => {
    const steps: Steps = new Steps(root, seed, (path) => {
      if (inputFile !== undefined && path === steps.path(inputFile))
        return lane.asFile(input.data, "input");
      const name = pathFrom(root, path);
      return Object.hasOwn(program.files, name) ? join(copies, name) : undefined;
    });
    const [stdout, stderr, usage] = ["output", "log", "usage"].map((name) => lane.file(name));
    let attempt: Attempt = {
      failure: null,
      output: EMPTY,
      log: EMPTY,
      timeMs: 0,
      cpuMs: 0,
      memoryMb: 0,
      metrics: {},
    };
    for (const step of program.steps) {
      if (attempt.failure !== null) break;
      if (!step.measured) {
        try {
          attempt.claim = findClaim(pattern, await steps.tool(step, lane)) ?? attempt.claim;
        } catch (error) {
          if (!(error instanceof JudgeError)) throw error;
          attempt.failure = { verdict: "JE", message: error.message };
        }
        continue;
      }
      const { limits } = task;
      const exit = await lane.launcher.launch(
        { ...steps.place(step), env: variablesOf(task), stdout, stderr, limits, usage },
        onLog,
      );
      const [output, log] = [stdout, stderr].map((path) => inMemoryIfSmall(wholeFile(path)));
      const used = assess({ ...exit, timeMs: exit.timeMs + (attempt.timeMs ?? 0) }, limits, log);
      lane.scratch.checkRoom();
      const kept = used.failure?.verdict === "OLE" ? EMPTY : output;
      steps.save(step.stdout, kept);
      steps.save(step.stderr, log);
      attempt = {
        ...used,
        cpuMs: used.cpuMs && used.cpuMs + (attempt.cpuMs ?? 0),
        memoryMb: used.memoryMb && Math.max(used.memoryMb, attempt.memoryMb ?? 0),
        output: kept,
        log,
        metrics: { ...attempt.metrics, ...dataLines(log) },
        claim: findClaim(pattern, [log, kept]) ?? attempt.claim,
      };
    }
    return attempt;
  };
}

/** The steps after the last measured one. The last score that any step printed counts. */
export function pahcerContest(problem: PahcerProblem, store: Store): Contest {
  const root = store.findFolder(problem.root);
  const pattern = compilePattern(problem.pattern);
  const adopt: Contest["adopt"] = async (seed, data) => storeInput(store.objects, seed, data);
  /** The scorer reads this case's own copies, which no other run of the same seed can overwrite. */
  const scoringSteps = (input: Input, output: Payload, lane: Lane): Steps => {
    const steps: Steps = new Steps(root, input.seed, (path) => {
      const names = (template: string | undefined): boolean =>
        template !== undefined && path === steps.path(template);
      if (names(problem.output)) return lane.asFile(output, "answer");
      return names(problem.input) ? lane.asFile(input.data, "input") : undefined;
    });
    return steps;
  };
  return {
    adopt,
    async picture(input, output, lane) {
      const [first] = problem.scoring;
      const placed = first && scoringSteps(input, output, lane).place(first);
      return placed && pictureBy(placed.command, placed.folder, lane);
    },
    async input(seed, lane) {
      if (problem.input === undefined) return unseenInput(seed);
      return adopt(seed, readInput(resolve(root, fillSeed(problem.input, seed))), lane);
    },
    async judge(input, attempt, lane) {
      const steps = scoringSteps(input, attempt.output, lane);
      let claim: Claim | undefined = attempt.claim;
      let said = "";
      let metrics = {};
      for (const step of problem.scoring) {
        const streams = await steps.tool(step, lane);
        claim = findClaim(pattern, streams) ?? claim;
        said = lastWords(streams[1]);
        metrics = { ...metrics, ...dataLines(...streams) };
      }
      if (claim !== undefined) {
        const judgement = judgeClaim(claim, pattern, INVALID_SCORE, said);
        return { ...judgement, metrics: { ...metrics, ...judgement.metrics } };
      }
      const reason = `no step printed a line that matches ${problem.pattern}`;
      if (problem.scoring.length > 0) throw new JudgeError(reason);
      return { ok: false, reason };
    },
  };
}
