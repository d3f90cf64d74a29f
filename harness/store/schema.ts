/** What `run.json` and `study.json` must hold. */

import * as z from "zod";
import { CONSTANT_KINDS } from "../model/marked-constant.ts";
import type { RunFields } from "../model/run.ts";
import { SCALES } from "../model/scale.ts";
import { compilePattern } from "../model/score-pattern.ts";
import { checkSeedList } from "../model/seeds.ts";
import { paramValue, parsed } from "../model/validate.ts";

const text = z.string();
const texts = z.array(text);
const count = z.int().min(0);
const positive = z.number().positive();
const hash = text.regex(/^[0-9a-f]{64}$/, "expected a SHA-256 hash");
const files = z.record(text, hash);
const params = z.record(text, paramValue);
const command = texts.min(1, "is empty");
const moment = text.refine((value) => !Number.isNaN(Date.parse(value)), "expected a date and time");
const seeds = text.and(parsed(checkSeedList));
const streams = z.array(z.enum(["stdout", "stderr"]));

const step = z.object({
  command,
  folder: text.optional(),
  stdin: text.optional(),
  stdout: text.optional(),
  stderr: text.optional(),
  unlimited: z.boolean().optional(),
});
const script = { kind: z.literal("module"), code: hash, map: hash };

const markedConstant = z.object({
  name: text,
  kind: z.enum(CONSTANT_KINDS),
  value: paramValue,
  range: text.optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  file: text,
  line: count,
});

const program = z.discriminatedUnion("kind", [
  z.object({
    ...script,
    root: text.optional(),
    takenAt: text.optional(),
    opened: files.optional(),
  }),
  z.object({
    kind: z.literal("command"),
    root: text,
    buildSteps: z.array(step),
    steps: z.array(step.extend({ measured: z.boolean() })).min(1, "is empty"),
    inPlace: z.boolean(),
    files,
    executables: texts,
    libraries: files.optional(),
    constants: z
      .object({
        marked: z.array(markedConstant),
        originals: files,
        withoutValues: files.optional(),
      })
      .optional(),
    variables: z.record(text, text).optional(),
    built: texts.optional(),
    unread: texts.optional(),
    takenAt: moment.optional(),
    opened: files.optional(),
  }),
  z.object({ kind: z.literal("imported"), file: hash }),
]);

const named = { name: text, objective: z.enum(["max", "min"]) };
const problem = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["built-in", "imported"]), ...named }),
  z.object({ ...script, ...named }),
  z.object({
    kind: z.literal("external"),
    ...named,
    root: text,
    build: z.array(command),
    sources: texts,
    inputs: text.optional(),
    generate: command.optional(),
    tester: command.optional(),
    judgeSteps: z.array(step),
    answerFile: text.optional(),
    vis: command.optional(),
    scoreStreams: z.object({ program: streams, judge: streams }),
    pattern: parsed((source) => compilePattern(source) && source).optional(),
    invalidScore: z.union([z.number(), z.literal("none")]).optional(),
    inputMetrics: texts,
    judgeVersion: z
      .object({
        scorer: text,
        tester: text.nullable(),
        scorerFiles: z.record(text, text).optional(),
        testerFiles: z.record(text, text).optional(),
      })
      .optional(),
  }),
]);

const machine = z.object({
  host: text,
  platform: text,
  cpu: text,
  cores: count,
  memoryMb: z.number(),
  node: text,
  seedbed: text,
});

export const runSchema: z.ZodType<RunFields> = z.object({
  createdAt: moment,
  batch: text,
  index: count,
  solver: text,
  label: text,
  note: text.nullable(),
  seeds,
  params,
  limits: z.object({
    timeMs: positive,
    memoryMb: positive,
    outputMb: positive,
    stackMb: positive.optional(),
    clock: z.literal("fair").optional(),
    slowdown: positive.optional(),
    steps: z.number().nullable(),
  }),
  contestTimeMs: positive.optional(),
  scale: z.enum(SCALES).optional(),
  problem,
  program,
  sources: files,
  given: z.object({ config: text.optional(), problem: text.optional() }),
  git: z.object({ commit: text, dirty: z.boolean() }).nullable(),
  machine,
  jobs: count,
  resumes: z.array(z.object({ at: moment, machine, jobs: count })),
  rescoredAt: text.optional(),
  study: text.optional(),
  from: text.optional(),
  untilDecided: z
    .object({
      tolerance: z.number().min(0),
      failureRate: z.number().min(0),
      reserve: z.number().min(0).max(1),
      scale: z.enum(SCALES).optional(),
    })
    .optional(),
  excluded: z.boolean().optional(),
  bestsOnly: z.boolean().optional(),
});

const studyBase = { template: runSchema, given: params, runIds: z.array(text.nullable()) };
const dimension = z.union([
  z.object({ name: text, choices: z.array(paramValue).min(1) }),
  z.object({ name: text, low: z.number(), high: z.number(), log: z.boolean(), whole: z.boolean() }),
]);

const metricValue = z.union([z.number(), text]);
const inputClass = z.object({
  label: text,
  low: metricValue,
  high: metricValue,
  seeds,
  freshSeeds: seeds,
});

export const studySchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("sweep"),
    ...studyBase,
    grid: z.array(params).min(1, "is empty"),
    timeLimitsMs: z.array(positive).min(1, "is empty"),
    slowdowns: z.array(positive).min(1, "is empty").optional(),
    margin: z.number(),
    by: text.nullable(),
    scale: z.enum(SCALES).optional(),
  }),
  z.object({
    kind: z.literal("tune"),
    ...studyBase,
    space: z.array(dimension).min(1, "is empty"),
    budget: z.union([z.object({ cases: positive }), z.object({ ms: positive })]),
    scale: z.enum(SCALES).optional(),
    freshSeeds: seeds,
    rounds: z.array(z.object({ first: count, isFinal: z.boolean() })),
    by: z.object({ metric: text, classes: z.array(inputClass).min(2) }).optional(),
    classWinners: z.array(params).optional(),
    from: text.optional(),
    earlier: z
      .array(z.object({ params, block: count, loss: z.number(), noise: z.number().min(0) }))
      .optional(),
    spentMs: z.number(),
    builds: z.object({ count: positive, ms: z.number() }).optional(),
    raced: count.nullable(),
    winner: count.nullable(),
    winnerParams: params.optional(),
    complete: z.boolean(),
  }),
]);
