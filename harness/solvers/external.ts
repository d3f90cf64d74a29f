import { isAbsolute, resolve } from "node:path";
import type { Params } from "../../contracts/index.ts";
import type { Config } from "../config/load.ts";
import { declareParams } from "../config/params.ts";
import { mentions, variableOf } from "../config/placeholders.ts";
import type { SolverEntry } from "../config/schema.ts";
import { UsageError } from "../errors.ts";
import type { BuiltFiles, Command, ProblemDefinition, Program } from "../store/format.ts";
import type { Store } from "../store/store.ts";
import { build, checkProgram } from "./build.ts";
import {
  checkSize,
  executablesIn,
  globFiles,
  isMarkedExecutable,
  looksLikeSource,
  namedFiles,
  USUAL_SOURCES,
} from "./find-files.ts";
import type { Built } from "./prepare.ts";
import { pathFrom, Snapshot } from "./snapshot.ts";

const RESERVED = ["SEED", "SEEDS", "INPUT", "OUTPUT", "COMMAND", "TIME_LIMIT_MS", "PATH", "HOME"];

/** A command, and the folder that it runs in. */
interface Located {
  command: Command;
  folder: string;
}

function checkParams(params: Params, builds: Command[]): void {
  const variables = Object.keys(params).map(variableOf);
  Object.keys(params).forEach((name, place) => {
    const variable = variables[place];
    if (
      !/^[\w-]+$/.test(name) ||
      RESERVED.includes(variable) ||
      variables.indexOf(variable) < place
    ) {
      throw new UsageError(
        `params.${name}: the variable ${variable} cannot be used; choose another name`,
      );
    }
    if (mentions(builds.flat(), name)) {
      throw new UsageError(
        `build: a solver is built once, so {${name}} cannot be used; read the variable ${variable}`,
      );
    }
  });
}

/** The files that a command names. One given by an absolute path must be the user's own. */
function ownFiles({ command, folder }: Located, root: string, builds: Located[]): string[] {
  const isOwn = (argument: string): boolean =>
    !isAbsolute(argument) ||
    !pathFrom(root, argument).startsWith("../") ||
    builds.some((step) => step.command.slice(1).includes(argument));
  return namedFiles(command.filter(isOwn), folder);
}

/** Builds a program, and takes its snapshot: the sources before the build, the rest after it. */
export async function buildExternal(
  config: Config,
  entry: SolverEntry,
  problem: ProblemDefinition,
  store: Store,
): Promise<Built> {
  const { folder: root, pahcer } = config;
  const { params = {}, command = [] } = entry;
  if ((pahcer !== undefined) !== (problem.kind === "pahcer")) {
    throw new UsageError(`pahcer's steps can only run its own problem, not ${problem.name}`);
  }
  const locate = (step: Located): Located => ({ ...step, folder: resolve(root, step.folder) });
  const builds = (
    pahcer?.compile ??
    entry.build?.map((step) => ({ command: step, folder: "." })) ??
    []
  ).map(locate);
  const runs = (pahcer?.steps ?? [{ command, folder: "." }]).map(locate);
  checkParams(params, entry.build ?? []);

  const snapshot = new Snapshot();
  const named = (steps: Located[]): string[] =>
    steps.flatMap((step) => ownFiles(step, root, builds));
  const globbed = globFiles(root, store.folder, entry.sources, USUAL_SOURCES);
  if (entry.sources?.length && globbed.length === 0)
    throw new UsageError("sources: no file matches");
  const paths = [...new Set([...globbed, ...named([...builds, ...runs]).filter(looksLikeSource)])];
  checkSize(paths);
  const sources = snapshot.addSources(paths, root);

  for (const step of builds) await build(step.command, step.folder);
  for (const step of runs) checkProgram(step.command, step.folder);
  const others = globFiles(root, store.folder, entry.files, ["**/*.class"]);
  const all = [...new Set([...paths, ...named(runs), ...others, ...executablesIn(root)])];
  checkSize(all);
  const built: BuiltFiles = {
    root: store.nameFolder(root),
    build: entry.build ?? [],
    files: snapshot.addFiles(all, root),
    executables: all.filter(isMarkedExecutable).map((path) => pathFrom(root, path)),
  };
  // The program runs among copies of its files, which only a relative path leads to.
  const relative = command.map((argument) =>
    isAbsolute(argument) && all.includes(resolve(argument))
      ? `./${pathFrom(root, argument)}`
      : argument,
  );
  const program: Program =
    pahcer === undefined
      ? { kind: "command", command: relative, ...built }
      : { kind: "steps", steps: pahcer.steps, ...built };
  return {
    description: command.join(" "),
    specs: declareParams(params),
    params,
    program,
    sources,
    snapshot,
  };
}
