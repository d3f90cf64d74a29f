import { resolve } from "node:path";
import type { Params } from "../../contracts/index.ts";
import type { Config } from "../config/load.ts";
import { coerceParams, declareParams, defaultParams, type ParamSpecs } from "../config/params.ts";
import { formatSolverSpec, isModulePath, parseSolverSpec } from "../config/solver-spec.ts";
import { unknownName } from "../config/unknown-name.ts";
import { at, placed, UsageError } from "../errors.ts";
import type { Lane } from "../execution/lane.ts";
import { builtInStrategies } from "../problems/built-in.ts";
import type { Files, ProblemDefinition, Program } from "../store/format.ts";
import type { Store } from "../store/store.ts";
import { loadModule } from "./load-module.ts";
import type { Snapshot } from "./snapshot.ts";

/** A solver that is built and checked, but not yet stored. */
export interface PreparedSolver {
  name: string;
  description: string;
  specs: ParamSpecs;
  /** The values that were given with the name, and every value. */
  given: Params;
  params: Params;
  program: Program;
  sources: Files;
  snapshot: Snapshot;
}

export type SolverFacts = Pick<PreparedSolver, "name" | "description" | "specs" | "params">;
export type Built = Omit<PreparedSolver, "name" | "given">;

export function labelOf({ name, given }: PreparedSolver): string {
  return formatSolverSpec(name, given);
}

/** The same solver with some parameters set, once they are checked. */
function withParams(solver: PreparedSolver, values: Params): PreparedSolver {
  const checked = coerceParams(solver.specs, values);
  const given = { ...solver.given, ...checked };
  return { ...solver, given, params: { ...solver.params, ...checked } };
}

/** The solvers that can be named for one problem: built in, from the config, or by path. */
export class Catalogue {
  private readonly config: Config;
  private readonly strategies: Map<string, string>;
  private readonly problem: ProblemDefinition;
  private readonly store: Store;
  private readonly lane: Lane;
  private readonly built = new Map<string, Built>();

  constructor(config: Config, problem: ProblemDefinition, store: Store, lane: Lane) {
    this.problem = problem;
    this.store = store;
    this.config = config;
    this.strategies = problem.kind === "built-in" ? builtInStrategies(problem.name) : new Map();
    this.lane = lane;
  }

  names(): string[] {
    return [...new Set([...this.strategies.keys(), ...Object.keys(this.config.solvers ?? {})])];
  }

  /** A solver's parameters, without running its build. */
  async describe(spec: string): Promise<SolverFacts> {
    const entry = new Map(Object.entries(this.config.solvers ?? {})).get(spec);
    if (entry?.command === undefined) return this.prepare(spec);
    const { params = {}, command } = entry;
    return { name: spec, description: command.join(" "), specs: declareParams(params), params };
  }

  /** Builds `name:param=value,…`. A path is relative to `folder`. */
  async prepare(spec: string, folder = "."): Promise<PreparedSolver> {
    const { name, params } = at(spec, () => parseSolverSpec(spec));
    const built = Object.hasOwn(this.config.solvers ?? {}, name)
      ? await this.fromConfig(name)
      : await this.fromModule(name, folder);
    return at(name, () => withParams({ ...built, name, given: {} }, params));
  }

  private async fromConfig(name: string): Promise<Built> {
    const { path, folder, solvers = {} } = this.config;
    const entry = solvers[name];
    try {
      if (entry.command !== undefined || this.config.pahcer !== undefined) {
        const { buildExternal } = await import("./external.ts");
        const key = `[solvers.${name}]`;
        const external =
          this.built.get(key) ??
          (await buildExternal(this.config, entry, this.problem, this.store));
        for (const real of this.config.reals?.[name] ?? [])
          external.specs[real].description = "a real number";
        this.built.set(key, external);
        return external;
      }
      const built = await this.fromModule(entry.use ?? name, folder);
      const params = { ...built.params, ...coerceParams(built.specs, entry.params ?? {}) };
      return { ...built, params };
    } catch (error) {
      throw placed(`${path}: solvers.${name}`, error);
    }
  }

  private async fromModule(name: string, folder: string): Promise<Built> {
    const path = isModulePath(name) ? resolve(folder, name) : this.strategies.get(name);
    if (path === undefined) {
      const names = this.names().filter((other) => other !== name);
      throw new UsageError(`${unknownName("solver", name, names)}, or a .ts or .js file`);
    }
    let built = this.built.get(path);
    if (built === undefined) {
      const { script, exports, ...files } = await loadModule(path, this.lane);
      if (!exports.functions.includes("solve")) {
        throw new UsageError(
          `${name} is no solver: it needs export default { solve(input) { … } }`,
        );
      }
      const specs = at(name, () => declareParams(Object(exports.values.params)));
      const description = String(exports.values.description ?? "");
      const program: Program = { kind: "module", ...script };
      built = { ...files, description, specs, params: defaultParams(specs), program };
      this.built.set(path, built);
    }
    return built;
  }
}
