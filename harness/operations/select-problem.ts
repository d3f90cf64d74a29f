import { basename } from "node:path";
import type { Problem } from "../../contracts/index.ts";
import type { Config, ProblemSource } from "../config/config.ts";
import { DEFAULT_MEMORY_LIMIT_MB, DEFAULT_TIME_LIMIT_MS } from "../model/defaults.ts";
import type { TodaysProblem } from "../model/digest.ts";
import { at, causeOf, placed, UsageError } from "../model/errors.ts";
import type { JudgeMark } from "../model/judge.ts";
import { judgeMarkOf } from "../model/judge.ts";
import type { Scale } from "../model/scale.ts";
import { CONTEST_SCALES } from "../model/scale.ts";
import { isModulePath } from "../model/solver-spec.ts";
import type { ProblemDefinition } from "../model/task.ts";
import { unknownName } from "../model/unknown-name.ts";
import { BUILT_IN_PROBLEMS, builtInProblem } from "../problems/built-in.ts";
import type { Store } from "../store/store.ts";
import type { JobSlot } from "../system/job-slot.ts";
import { checkProgram } from "../system/processes/find-program.ts";

/** A problem, with the defaults that it brings to a run. */
export interface SelectedProblem {
  definition: ProblemDefinition;
  timeLimitMs: number;
  memoryLimitMb: number;
  defaultSolvers: readonly string[];
  scale?: Scale;
}

type Defaults = Pick<Problem, "timeLimitMs" | "memoryLimitMb" | "defaultSolvers" | "scale">;
type ModuleSource = Extract<ProblemSource, { kind: "module" }>;

function withDefaults(definition: ProblemDefinition, own: Defaults = {}): SelectedProblem {
  return {
    definition,
    timeLimitMs: own.timeLimitMs ?? DEFAULT_TIME_LIMIT_MS,
    memoryLimitMb: own.memoryLimitMb ?? DEFAULT_MEMORY_LIMIT_MB,
    defaultSolvers: own.defaultSolvers ?? [],
    scale: own.scale,
  };
}

async function fromModule(
  source: ModuleSource,
  store: Store,
  slot: JobSlot,
): Promise<SelectedProblem> {
  const { loadModule } = await import("../programs/module/load.ts");
  const { script, snapshot, exports } = await loadModule(source.path, slot.judgeProcess);
  const own = exports.values as Partial<Problem>;
  const { name = own.name, objective = own.objective } = source;
  const whole = ["generate", "score"].every((method) => exports.functions.includes(method));
  if (!whole || typeof name !== "string" || (objective !== "max" && objective !== "min")) {
    throw new UsageError(
      `${source.path} is not a problem: it needs export default { name, objective: "max" or "min", generate(seed), score(input, output) }`,
    );
  }
  if (own.scale !== undefined && !CONTEST_SCALES.includes(own.scale))
    throw new UsageError(
      `${source.path}: ${unknownName("scale", String(own.scale), CONTEST_SCALES)}`,
    );
  store.prepare();
  snapshot.save(store.objects);
  return withDefaults({ kind: "module", name, objective, ...script }, own);
}

async function fromSource(
  source: ProblemSource,
  folder: string,
  store: Store,
  slot: JobSlot,
): Promise<SelectedProblem> {
  if (source.kind === "module") return fromModule(source, store, slot);
  if (source.kind === "external")
    return withDefaults({ ...source, root: store.nameFolder(folder) });
  const problem = await builtInProblem(source.name);
  const { name, objective } = problem;
  return withDefaults({ kind: "built-in", name, objective }, problem);
}

async function fromConfig(
  { problem, path, folder }: Config,
  store: Store,
  slot: JobSlot,
): Promise<SelectedProblem> {
  try {
    const selected = await fromSource(
      problem?.source() ?? { kind: "built-in" },
      folder,
      store,
      slot,
    );
    const { timeLimitMs = selected.timeLimitMs, memoryLimitMb = selected.memoryLimitMb } =
      problem ?? {};
    return { ...selected, timeLimitMs, memoryLimitMb, scale: problem?.scale ?? selected.scale };
  } catch (error) {
    throw placed(`${path}: problem`, error);
  }
}

/** The problem with that name or module. Without either, the config's problem, or else the default. */
export async function selectProblem(
  config: Config,
  store: Store,
  slot: JobSlot,
  name?: string,
): Promise<SelectedProblem> {
  if (name === undefined || name === config.problem?.name) return fromConfig(config, store, slot);
  const isUnknown = !isModulePath(name) && !BUILT_IN_PROBLEMS.includes(name);
  if (isUnknown && config.problem !== undefined && config.problem.name === undefined) {
    // The config's problem may be a module, which has its name inside.
    const configured = await fromConfig(config, store, slot);
    if (configured.definition.name === name) return configured;
  }
  const source: ProblemSource = isModulePath(name)
    ? { kind: "module", path: name }
    : { kind: "built-in", name };
  return fromSource(source, ".", store, slot).catch((error: unknown) => {
    throw placed("--problem", error);
  });
}

/** What stored runs are held against, if the config describes a contest with its own objective. */
export async function todaysProblem(
  { problem, folder }: Config,
  store: Store,
): Promise<TodaysProblem | undefined> {
  const { name, objective, timeLimitMs } = problem ?? {};
  if (name === undefined || objective === undefined || BUILT_IN_PROBLEMS.includes(name))
    return undefined;
  const { withJudgeVersion } = await import("../problems/judge-version.ts");
  const judge = (): JudgeMark | null => {
    try {
      const source = problem?.source();
      if (source?.kind !== "external") return null;
      return judgeMarkOf(withJudgeVersion({ ...source, root: store.nameFolder(folder) }, store));
    } catch (error) {
      // The tools may not be built yet.
      if (error instanceof UsageError) return null;
      throw error;
    }
  };
  return { name, objective, timeLimitMs, judge };
}

export async function buildTools(problem: ProblemDefinition, store: Store): Promise<void> {
  if (problem.kind !== "external") return;
  const { buildWhatChanged } = await import("../programs/building/build.ts");
  const { generate } = problem;
  const root = store.findFolder(problem.root);
  const steps = problem.build.map((command) => ({ command }));
  await buildWhatChanged(steps, root, store).catch((error: unknown) => {
    const broken = /could not compile .*\(bin "(\w+)"\)/.exec(causeOf(error))?.[1];
    if (broken === undefined || basename(problem.vis?.[0] ?? "") !== broken)
      throw placed("problem.build", error);
    const remedy = `${broken} only draws pictures. To run without it, delete "--bin", "${broken}" from \`build\`, and the line \`vis\`, under [problem].`;
    throw new UsageError(`problem.build: ${causeOf(error)}\n${remedy}`);
  });
  if (generate !== undefined) at("problem.generate", () => checkProgram(generate, root));
}

/** The problem with the version that its judge has now. Call it after every build, since a solver's may make the judge. */
export async function withPresentJudge(
  problem: ProblemDefinition,
  store: Store,
): Promise<ProblemDefinition> {
  if (problem.kind !== "external") return problem;
  return (await import("../problems/judge-version.ts")).withJudgeVersion(problem, store);
}
