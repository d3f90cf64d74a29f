/** Builds a program that the config describes, and finds its parameters. */

import type { ConfiguredSolver } from "../../config/config.ts";
import { mentions, variableOf } from "../../model/placeholders.ts";
import type { SolverFacts } from "../../model/solver-facts.ts";
import { findCode } from "../../programs/languages/index.ts";
import type { SolverCode } from "../../programs/languages/solver-code.ts";
import type { MarkedFile } from "../../programs/marks/read-marks.ts";
import { constantsOf, readMarkedFiles } from "../../programs/marks/read-marks.ts";
import { findOwnValue } from "../../programs/marks/unmarked.ts";
import { buildAndFreeze } from "../../programs/snapshots/freeze.ts";
import { checkParamNames } from "../../programs/variables.ts";
import type { Workspace } from "../workspace.ts";
import type { BuiltSolver } from "./prepared-solver.ts";
import type { ProgramParams } from "./program-params.ts";
import { constantNamed, programParams } from "./program-params.ts";

export type ConfiguredProgram = Extract<ConfiguredSolver, { kind: "program" }>;

const descriptionOf = ({ source }: ConfiguredProgram): string =>
  source.steps[source.steps.length - 1].command.join(" ");

function paramsOf(
  { store }: Workspace,
  entry: ConfiguredProgram,
  files: readonly MarkedFile[],
  isRead: (name: string) => boolean,
): ProgramParams {
  return programParams(
    { ...entry, marked: constantsOf(files), buildSteps: entry.source.buildSteps },
    isRead,
    store.warn,
  );
}

/** Says where the config has one value for a parameter, and the source another. */
function warnOfTwoValues(
  { config, store }: Workspace,
  { params }: ConfiguredProgram,
  files: readonly MarkedFile[],
  code: SolverCode,
): void {
  const marked = constantsOf(files);
  const differing = Object.entries(params).flatMap(([name, value]) => {
    const constant = constantNamed(marked, name);
    const own = constant
      ? { ...constant, isRead: true }
      : findOwnValue(files, variableOf(name), code.syntax);
    return own === null || String(own.value) === String(value) ? [] : { name, value, own };
  });
  const list = (isRead: boolean): string =>
    differing
      .filter(({ own }) => own.isRead === isRead)
      .map(
        ({ name, value, own }) => `${name} = ${value} (${own.file}:${own.line} has ${own.value})`,
      )
      .join(", ");
  const [used, unused] = [list(true), list(false)];
  if (used !== "") store.warn(`\`params\` in ${config.path} overrides the source: ${used}.`);
  if (unused !== "")
    store.warn(
      `the program does not read these \`params\`: ${unused}. Use a \`@tune\` comment instead.`,
    );
}

/** Its parameters, without a build. */
export function describeProgram(
  workspace: Workspace,
  entry: ConfiguredProgram,
): Omit<SolverFacts, "name"> {
  const { folder } = workspace.config;
  const code = findCode(entry.source, folder);
  const { specs, params } = paramsOf(
    workspace,
    entry,
    code ? readMarkedFiles(code, folder) : [],
    () => true,
  );
  return { description: descriptionOf(entry), specs, params };
}

export async function buildProgram(
  workspace: Workspace,
  entry: ConfiguredProgram,
): Promise<BuiltSolver> {
  const { config, store } = workspace;
  const { source } = entry;
  checkParamNames(Object.keys(entry.params), source.buildSteps);
  for (const doubt of entry.doubts ?? []) store.warn(`${config.path}: ${doubt}`);
  const { code, files, ...frozen } = await buildAndFreeze(source, config.folder, store);
  const words = source.steps.flatMap(({ command }) => command);
  const isRead = (name: string): boolean =>
    mentions(words, name) ||
    [...frozen.snapshot.contents.values()].some((bytes) => bytes.includes(variableOf(name)));
  const own = paramsOf(workspace, entry, files, isRead);
  if (code !== null) warnOfTwoValues(workspace, entry, files, code);
  const inSource = Object.fromEntries(constantsOf(files).map(({ name, value }) => [name, value]));
  return {
    ...frozen,
    ...own,
    description: descriptionOf(entry),
    builtFor: { ...own.params, ...inSource },
  };
}
