/** Finds out which crates a Rust solver is built from. */

import { basename, join, resolve } from "node:path";
import type { PlacedCommand } from "../shell-words.ts";
import { afterMoves, commandsOf, measuredPaths, pathsNamed } from "../shell-words.ts";
import type { Commands } from "../solver-code.ts";
import { hasWord, readSource } from "../source-text.ts";
import type { Dependency, Package, Workspace } from "./cargo.ts";
import { askCargo, MANIFEST } from "./cargo.ts";
import { filesOfCrate } from "./modules.ts";

const PROJECT_FILES = ["Cargo.lock", "rust-toolchain", "rust-toolchain.toml"];
const BUILT_BY_CARGO = /[\\/](release|debug|examples|target[\\/][\w-]+)[\\/][^\\/]+$/;

/** All paths are absolute. */
export interface RustBuild {
  main: string;
  program: string;
  edition: string;
  /** The user's own library crates that it uses: their roots by their names. */
  libraries: Map<string, string>;
  /** The crates that come from a registry, as a manifest lists them. */
  dependencies: Record<string, object>;
  /** `Cargo.lock`, and the like. They need not exist. */
  projectFiles: string[];
  /** Flags that choose which code is compiled. */
  features: string[];
}

function flagValue(command: readonly string[], name: string): string | undefined {
  const at = command.findIndex((word) => word === name || word.startsWith(`${name}=`));
  return at < 0 ? undefined : command[at].slice(name.length + 1) || command[at + 1];
}

function featuresOf(command: readonly string[]): string[] {
  return ["--features", "-F", "--cfg"].flatMap((flag) => {
    const value = flagValue(command, flag);
    return value === undefined ? [] : `${flag} ${value}`;
  });
}

export const isRustc = ([program]: readonly string[]): boolean =>
  basename(program, ".exe") === "rustc";

/** The source and the output of a call of rustc. */
export function rustcFiles({
  command,
  folder,
}: PlacedCommand): { main: string; output: string } | null {
  const main = command.find((word) => word.endsWith(".rs"));
  if (!isRustc(command) || main === undefined) return null;
  return {
    main: resolve(folder, main),
    output: resolve(folder, flagValue(command, "-o") ?? basename(main, ".rs")),
  };
}

function asInManifest({ name, req, source, features, uses_default_features }: Dependency): object {
  const [, git, query] = /^git\+([^?]*)(.*)/.exec(source ?? "") ?? [];
  const place = git ? { git, ...Object.fromEntries(new URLSearchParams(query)) } : { version: req };
  return { package: name, ...place, features, "default-features": uses_default_features };
}

/** The crates that a program of a package uses. A library that its code does not name is left out. */
function cratesOf(
  own: Package,
  main: string,
  workspace: Workspace,
  folder: string,
): Pick<RustBuild, "libraries" | "dependencies"> {
  const libraries = new Map<string, string>();
  const dependencies: Record<string, object> = {};
  const isUsed = (name: string): boolean =>
    [main, ...libraries.values()]
      .flatMap(filesOfCrate)
      .some((file) => hasWord(readSource(file), name));
  const add = (each: Package | undefined, rename: string | null): void => {
    const library = each?.targets.find(({ kind }) => kind.some((word) => word.endsWith("lib")));
    const name = (rename ?? library?.name ?? "").replaceAll("-", "_");
    if (library && !libraries.has(name) && isUsed(name))
      libraries.set(name, resolve(library.src_path));
    else if (each !== own) return;
    for (const dependency of each?.dependencies.filter(({ kind }) => kind === null) ?? []) {
      const { path, optional } = dependency;
      if (path !== undefined) add(packageAt(join(path, MANIFEST)), dependency.rename);
      else if (!optional)
        dependencies[dependency.rename ?? dependency.name] ??= asInManifest(dependency);
    }
  };
  const packageAt = (manifest: string): Package | undefined => {
    const isIt = ({ manifest_path }: Package): boolean => manifest_path === manifest;
    return workspace.packages.find(isIt) ?? askCargo(manifest, folder).packages.find(isIt);
  };
  add(own, null);
  return { libraries, dependencies };
}

/** What a call of cargo builds under a name. */
function byCargo({ command, folder }: PlacedCommand, name: string, program: string): RustBuild[] {
  const manifest = resolve(folder, flagValue(command, "--manifest-path") ?? MANIFEST);
  const workspace = askCargo(manifest, folder);
  const chosen = flagValue(command, "-p") ?? flagValue(command, "--package");
  const isChosen = (each: Package): number =>
    Number(chosen === undefined ? each.manifest_path === manifest : each.name === chosen);
  return workspace.packages
    .toSorted((a, b) => isChosen(b) - isChosen(a))
    .flatMap((own) =>
      own.targets
        .filter((target) => target.name === name && target.crate_types.includes("bin"))
        .map(({ src_path, edition }) => ({
          main: resolve(src_path),
          program,
          edition,
          ...cratesOf(own, resolve(src_path), workspace, folder),
          projectFiles: PROJECT_FILES.map((file) => join(workspace.workspace_root, file)),
          features: featuresOf(command),
        })),
    );
}

function byRustc(call: PlacedCommand, main: string, program: string): RustBuild {
  return {
    main,
    program,
    edition: flagValue(call.command, "--edition") ?? "2015",
    libraries: new Map(),
    dependencies: {},
    projectFiles: [],
    features: featuresOf(call.command),
  };
}

export function findRustBuild({ buildSteps, steps }: Commands, root: string): RustBuild | null {
  const builds = commandsOf(buildSteps, root);
  for (const program of measuredPaths(steps, root)) {
    const becomesProgram = (path: string): boolean => afterMoves(path, builds).includes(program);
    const built = [program, ...pathsNamed(builds)].find(
      (path) => BUILT_BY_CARGO.test(path) && becomesProgram(path),
    );
    for (const call of builds) {
      const files = rustcFiles(call);
      if (files && becomesProgram(files.output)) return byRustc(call, files.main, program);
      const [build] =
        built && call.command[0] === "cargo" ? byCargo(call, basename(built, ".exe"), program) : [];
      if (build !== undefined) return build;
    }
  }
  return null;
}
