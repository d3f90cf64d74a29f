import { resolve } from "node:path";
import type { ConfiguredSolver } from "../../config/config.ts";
import { at, placed, UsageError } from "../../model/errors.ts";
import { coerceParams, declareParams, defaultParams } from "../../model/params.ts";
import type { SolverFacts } from "../../model/solver-facts.ts";
import { isModulePath, parseSolverSpec } from "../../model/solver-spec.ts";
import type { ProblemDefinition } from "../../model/task.ts";
import { unknownName } from "../../model/unknown-name.ts";
import { builtInStrategies } from "../../problems/built-in.ts";
import type { Workspace } from "../workspace.ts";
import type { BuiltSolver, PreparedSolver } from "./prepared-solver.ts";
import { runNamed, storedSolver } from "./stored-solver.ts";

/** The solvers that can be named for one problem: built in, from the config, by path, or by a run. */
export class SolverCatalogue {
  private readonly workspace: Workspace;
  private readonly strategies: Map<string, string>;
  private readonly built = new Map<string | ConfiguredSolver, BuiltSolver>();

  private constructor(workspace: Workspace, problem: ProblemDefinition) {
    this.workspace = workspace;
    this.strategies = problem.kind === "built-in" ? builtInStrategies(problem.name) : new Map();
  }

  static async open(workspace: Workspace): Promise<SolverCatalogue> {
    return new SolverCatalogue(workspace, (await workspace.problem()).definition);
  }

  names(): string[] {
    return [...new Set([...this.strategies.keys(), ...this.workspace.config.solvers.keys()])];
  }

  /** A solver's parameters. A program is not built for this. */
  async describe(spec: string): Promise<SolverFacts> {
    const entry = this.workspace.config.solvers.get(spec);
    if (entry?.kind === "program")
      return {
        name: spec,
        ...(await import("./configured-program.ts")).describeProgram(this.workspace, entry),
      };
    const { name, description, specs, params } = await this.prepare(spec);
    return { name, description, specs, params };
  }

  /**
   * Builds `name:param=value,…`. A path is relative to `folder`. The build has the source's values for
   * marked constants; `withOwnValues` changes that.
   */
  async prepare(spec: string, folder = "."): Promise<PreparedSolver> {
    const { name, params } = at(spec, () => parseSolverSpec(spec));
    const built = await this.find(name, folder);
    const texts = Object.entries(params).map(([key, value]) => ({ name: key, values: [value] }));
    const given = at(name, () => coerceParams(built.specsFor(texts), params));
    return {
      ...built,
      name: built.from?.solver ?? name,
      given,
      params: { ...built.params, ...given },
    };
  }

  /** The file of the module that a name stands for, if it does. */
  modulePath(name: string, folder: string): string | undefined {
    return isModulePath(name) ? resolve(folder, name) : this.strategies.get(name);
  }

  private async find(name: string, folder: string): Promise<BuiltSolver> {
    const entry = this.workspace.config.solvers.get(name);
    if (entry !== undefined) return this.fromConfig(name, entry);
    const from =
      this.modulePath(name, folder) === undefined ? await runNamed(this.workspace, name) : null;
    if (from === null) return this.fromModule(name, folder);
    const built = this.built.get(from.id) ?? (await storedSolver(this.workspace, from));
    this.built.set(from.id, built);
    return built;
  }

  private async fromConfig(name: string, entry: ConfiguredSolver): Promise<BuiltSolver> {
    const { path, folder } = this.workspace.config;
    try {
      if (entry.kind === "program") {
        const { buildProgram } = await import("./configured-program.ts");
        const built = this.built.get(entry) ?? (await buildProgram(this.workspace, entry));
        this.built.set(entry, built);
        return built;
      }
      const built = await this.fromModule(entry.use, folder);
      return { ...built, params: { ...built.params, ...coerceParams(built.specs, entry.params) } };
    } catch (error) {
      throw placed(`${path}: solvers.${name}`, error);
    }
  }

  private async fromModule(name: string, folder: string): Promise<BuiltSolver> {
    const path = this.modulePath(name, folder);
    if (path === undefined) {
      const names = this.names().filter((other) => other !== name);
      throw new UsageError(`${unknownName("solver", name, names)}, or a .ts or .js file, or a run`);
    }
    const known = this.built.get(path);
    if (known !== undefined) return known;
    const { loadModule } = await import("../../programs/module/load.ts");
    const { script, exports, ...files } = await loadModule(path, this.workspace.slot.solverProcess);
    const { functions } = exports;
    if (!functions.includes("solve") && !functions.includes("interact")) {
      throw new UsageError(
        `${name} is no solver: it needs export default { solve(input) { … } }, or for a tester, { interact(tester) { … } }`,
      );
    }
    const specs = at(name, () => declareParams(Object(exports.values.params)));
    const built: BuiltSolver = {
      ...files,
      functions,
      description: String(exports.values.description ?? ""),
      specs,
      specsFor: () => specs,
      params: defaultParams(specs),
      builtFor: defaultParams(specs),
      program: {
        kind: "module",
        ...script,
        root: this.workspace.store.nameFolder("."),
        takenAt: new Date().toISOString(),
      },
    };
    this.built.set(path, built);
    return built;
  }
}
