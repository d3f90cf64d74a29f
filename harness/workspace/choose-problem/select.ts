import type { Problem } from "../../../contracts/index.ts";
import type { Config, ProblemSource } from "../../config/config.ts";
import { DEFAULT_MEMORY_LIMIT_MB, DEFAULT_TIME_LIMIT_MS } from "../../model/defaults.ts";
import { placed, UsageError } from "../../model/errors.ts";
import type { Scale } from "../../model/scale.ts";
import { CONTEST_SCALES } from "../../model/scale.ts";
import { isModulePath } from "../../model/solver-spec.ts";
import type { ProblemDefinition } from "../../model/task.ts";
import { unknownName } from "../../model/unknown-name.ts";
import { BUILT_IN_PROBLEMS, builtInProblem } from "../../problems/built-in.ts";
import type { Store } from "../../store/store.ts";
import type { JobSlot } from "../../system/job-slot.ts";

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
  const { loadModule } = await import("../../programs/module/load.ts");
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
