/** Turns the `run.json` and `study.json` of earlier formats into today's. The result is then validated like any other. */

import * as z from "zod";
import type { Run } from "../../model/run.ts";
import { FORMAT_VERSION } from "../../model/run.ts";
import { judgingBy, solverStep, splitSteps } from "../../model/steps.ts";
import type { Study } from "../../model/study.ts";
import { tunedParams } from "../../model/study.ts";
import type { StoredJson } from "../json-file.ts";

const command = z.array(z.string()).min(1);
const steps = z.array(
  z.object({
    command,
    folder: z.string(),
    stdin: z.string().optional(),
    stdout: z.string().optional(),
    stderr: z.string().optional(),
    measured: z.boolean(),
  }),
);

/** One list of steps, whose first part was stored with the program and the rest with the problem. */
const splitForm = z.object({
  program: z.looseObject({ kind: z.literal("steps"), steps: steps.min(1) }),
  problem: z.looseObject({ scoring: steps }),
});
const oneCommand = z.looseObject({
  kind: z.literal("command"),
  command,
  build: z.array(command),
  steps: z.undefined().optional(),
});
const oneScorer = z.looseObject({
  kind: z.literal("external"),
  score: command.optional(),
  tester: command.optional(),
  judgeSteps: z.undefined().optional(),
});

function upgradeProgram(stored: unknown): unknown {
  const { data: old } = oneCommand.safeParse(stored);
  if (old === undefined) return stored;
  const buildSteps = old.build.map((each) => ({ command: each }));
  return { ...old, buildSteps, steps: [solverStep(old.command)], inPlace: false };
}

function upgradeProblem(stored: unknown): unknown {
  const { data: old } = oneScorer.safeParse(stored);
  return old === undefined ? stored : { ...old, ...judgingBy(old.score, old.tester) };
}

function withSteps(stored: object): object {
  const { data: old } = splitForm.safeParse(stored);
  if (old === undefined) {
    const { program, problem } = stored as Record<string, unknown>;
    return { ...stored, program: upgradeProgram(program), problem: upgradeProblem(problem) };
  }
  const { program, problem } = splitSteps([...old.program.steps, ...old.problem.scoring]);
  return {
    ...stored,
    program: { ...old.program, kind: "command", buildSteps: [], steps: program, inPlace: true },
    problem: {
      ...old.problem,
      kind: "external",
      build: [],
      sources: [],
      inputMetrics: [],
      ...problem,
    },
  };
}

/** A duel keeps the rule that it was decided by. Format 1 neither ruled out failures nor kept a reserve for them. */
function withDuelRule(stored: object): object {
  const { untilDecided: rule } = stored as { untilDecided?: object };
  if (rule == null) return stored;
  const old = "failureRate" in rule ? { reserve: 0.04 } : { failureRate: 1, reserve: 0 };
  return { ...stored, untilDecided: { ...old, ...rule } };
}

const withConstants = z.object({ constants: z.object({ variable: z.array(z.string()) }) });

/** A snapshot was taken as its run began. Format 2 rewrote some marked constants, to be read from variables. */
function withSnapshot(stored: object): object {
  const { program, createdAt } = stored as { program?: { kind?: unknown }; createdAt?: unknown };
  if (program?.kind === "module") return { ...stored, program: { ...program, takenAt: createdAt } };
  if (program?.kind !== "command") return stored;
  const names = withConstants.safeParse(program).data?.constants.variable ?? [];
  const variables = Object.fromEntries(names.map((name) => [name, `SEEDBED_PARAM_${name}`]));
  return { ...stored, program: { ...program, takenAt: createdAt, variables } };
}

export function migrateRun({ format, stored }: StoredJson): object {
  if (format === FORMAT_VERSION) return stored;
  return withSnapshot(withDuelRule(format === 1 ? withSteps(stored) : stored));
}

/**
 * Format 1 did not list a study's runs, which are then found by their headers. Its tunings had no
 * rounds: all settings took the seeds in one order, so they count as one round.
 */
export function migrateStudy({ format, stored }: StoredJson): object {
  if (format === FORMAT_VERSION) return stored;
  const { template } = stored as Record<string, unknown>;
  return {
    runIds: [],
    rounds: [{ first: 0, isFinal: false }],
    ...stored,
    template: migrateRun({ format, stored: Object(template) }),
  };
}

/** Format 1 did not store a tuning's winner. Its values are those of its run, or of the run that confirmed it. */
export function withWinnerParams<Kind extends Study>(study: Kind, runs: readonly Run[]): Kind {
  if (study.kind !== "tune" || !study.winner || study.winnerParams !== undefined) return study;
  const indexes = [study.winner, (study.raced ?? 0) + 1];
  const own = runs.find(({ header }) => indexes.includes(header.index));
  return { ...study, winnerParams: own && tunedParams(study, own.header.params) };
}
