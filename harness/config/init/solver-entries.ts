/** The `[solvers]` of a first config, and what is said about them. */

import { extname } from "node:path";
import type { FolderFinding } from "../../model/folder-finding.ts";
import type { Candidate, Recipe } from "../../programs/languages/language.ts";
import { other } from "../../programs/languages/other.ts";
import type { SourceFolder } from "../../programs/languages/source-folder.ts";
import { findProgram } from "../../system/processes/find-program.ts";
import { outputName } from "./output-name.ts";
import type { RankedSolvers } from "./rank-solvers.ts";
import { nameOf } from "./rank-solvers.ts";
import { tomlLine } from "./toml-line.ts";

export const MAIN = "main";
/** How many further solvers get an entry, and how many helper programs are named. */
const MAX_OTHERS = 8;

export interface SolverEntries {
  recipes: Map<string, Recipe>;
  findings: FolderFinding[];
}

export function recipeLines(recipe: Recipe): string[] {
  return Object.entries(recipe).map(([key, value]) => tomlLine(key, value));
}

export function describeCandidate({ file, projectFile }: Candidate): string {
  return projectFile === undefined || projectFile === file
    ? file
    : `${file}, built by ${projectFile}`;
}

function someOf(files: readonly string[]): string {
  const rest = files.length - MAX_OTHERS;
  return files.slice(0, MAX_OTHERS).join(", ") + (rest > 0 ? `, and ${rest} more` : "");
}

function checksOf(candidate: Candidate, recipe: Recipe): FolderFinding[] {
  const programs =
    "use" in recipe ? [] : [...(recipe.build ?? []), recipe.command].map(([program]) => program);
  const missing = programs.find(
    (program) => !program.includes("/") && findProgram(program) === undefined,
  );
  const texts = [
    ...(candidate.notes ?? []),
    ...(candidate.readsStdin ? [] : ["It is not seen to read stdin, so it may not be a solver."]),
    ...(missing === undefined ? [] : [`It needs ${missing}, which is not on the PATH.`]),
  ];
  return texts.map((text) => ({ kind: "check", text: `${candidate.file}: ${text}` }));
}

/** Files in a language that `init` cannot set up. */
export function unknownSources(folder: SourceFolder): string[] {
  return folder.files.filter(
    (file) => other.otherEndings?.includes(extname(file)) && !file.endsWith(".sh"),
  );
}

/** The first of `solvers` is `main`. */
export function solverEntries(
  folder: SourceFolder,
  { solvers, helpers }: RankedSolvers,
): SolverEntries {
  const recipes = new Map<string, Recipe>();
  const findings: FolderFinding[] = [];
  for (const candidate of solvers.slice(0, 1 + MAX_OTHERS)) {
    const isMain = recipes.size === 0;
    const names = [
      isMain ? MAIN : nameOf(candidate),
      candidate.file.split("/").slice(-2).join("-"),
    ].map((name) => name.replace(/[^\w-]+/g, "-"));
    const name =
      names.find((each) => /\w/.test(each) && !recipes.has(each)) ?? `solver-${recipes.size}`;
    const recipe = candidate.recipe(outputName(folder, [...(isMain ? [MAIN] : []), `${name}.out`]));
    recipes.set(name, recipe);
    if (isMain)
      findings.push(
        { kind: "found", text: `the solver: ${describeCandidate(candidate)}` },
        ...checksOf(candidate, recipe),
      );
    else
      findings.push({
        kind: "passed over",
        text: `${candidate.file}, another solver. To run it: seedbed run ${name}`,
      });
  }
  const toChoose = "To make one the solver: seedbed init --force --solver FILE";
  const more = solvers.slice(1 + MAX_OTHERS).map(({ file }) => file);
  const plain = helpers.filter(({ obstacle }) => obstacle === undefined).map(({ file }) => file);
  const unknown = unknownSources(folder);
  const passedOver = [
    more.length > 0 && `more solvers: ${someOf(more)}. ${toChoose}`,
    plain.length > 0 && `programs that do not look like solvers: ${someOf(plain)}. ${toChoose}`,
    ...helpers
      .filter(({ obstacle }) => obstacle !== undefined)
      .slice(0, MAX_OTHERS)
      .map(({ file, obstacle }) => `${file}: ${obstacle}`),
    unknown.length > 0 &&
      `${someOf(unknown)}: init does not know that language. Write its \`build\` and \`command\` under [solvers.${MAIN}].`,
  ];
  findings.push(
    ...passedOver.flatMap((text): FolderFinding[] => (text ? [{ kind: "passed over", text }] : [])),
  );
  if (solvers.length === 0)
    findings.push({
      kind: "missed",
      text: `a solver. Add one and run \`seedbed init\` again, or write under [solvers.${MAIN}]: ${tomlLine("command", ["./my-solver"])}`,
    });
  return { recipes, findings };
}
