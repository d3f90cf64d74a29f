/** Writes a tuning's confirmed winner into the source or the config. */

import { readFileSync, realpathSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { ParamValue } from "../../../contracts/index.ts";
import type { Config } from "../../config/config.ts";
import { withParam } from "../../config/edit-params.ts";
import { loadConfig } from "../../config/load.ts";
import type { Applied } from "../../model/applied.ts";
import { UsageError, withFile } from "../../model/errors.ts";
import { literal } from "../../model/literal.ts";
import type { MarkedConstant } from "../../model/marked-constant.ts";
import { writtenFiles } from "../../model/run.ts";
import { isModulePath } from "../../model/solver-spec.ts";
import type { TuneResult, TuneStudy } from "../../model/study.ts";
import type { Files } from "../../model/task.ts";
import { findCode } from "../../programs/languages/index.ts";
import { withModuleDefault } from "../../programs/languages/javascript.ts";
import type { SolverCode } from "../../programs/languages/solver-code.ts";
import type { Mark, MarkedFile } from "../../programs/marks/read-marks.ts";
import { constantsOf, readMarkedFiles } from "../../programs/marks/read-marks.ts";
import type { Store } from "../../store/store.ts";
import { asBytes, Edits } from "../../system/files/edits.ts";
import { isFile, pathFrom } from "../../system/files/folders.ts";
import { constantNamed } from "../prepare-solver/program-params.ts";
import type { Workspace } from "../workspace.ts";
import type { StudyReview } from "./review-study.ts";
import { reviewStudy } from "./review-study.ts";

/** One of the winner's values, on its way into the user's files. */
interface Change {
  config: Config;
  store: Store;
  study: TuneStudy;
  edits: Edits;
  name: string;
  value: ParamValue;
  /** The value as it is written, and the same after its name. */
  written: string;
  what: string;
}

function changedSince({ study, what }: Change, place: string): UsageError {
  return new UsageError(
    `${place} has changed since tuning ${study.id}, so nothing is applied. The winner has ${what}. Write that in yourself if it still fits, or tune again`,
  );
}

/** A file's bytes at the time of the tuning. */
function tunedFile({ store, study }: Change, name: string): string {
  const { program } = study.template;
  const others = program.kind === "command" && {
    ...program.files,
    ...program.constants?.originals,
  };
  const files: Files = { ...others, ...writtenFiles(study.template) };
  return store.objects.get(files[name]).toString("latin1");
}

/** A line, without the spaces that a formatter may change. */
const lineOf = (bytes: string, line: number): string | undefined =>
  bytes.split("\n")[line - 1]?.replace(/^\xEF\xBB\xBF|[ \t\r]/g, "");

/** Refuses unless the constant is declared and marked as it was in the tuning. */
function checkMark(change: Change, tuned?: MarkedConstant, present?: MarkedConstant): void {
  if (present === undefined) {
    if (tuned === undefined) return;
    throw new UsageError(
      `${change.name} is no longer a marked constant of ${change.study.template.solver}, so nothing is changed. The winner has ${change.what}`,
    );
  }
  const path = resolve(change.config.folder, present.file);
  const line = lineOf(
    withFile("read", path, () => readFileSync(path, "latin1")),
    present.line,
  );
  if (tuned === undefined || line !== lineOf(tunedFile(change, tuned.file), tuned.line))
    throw changedSince(change, `${relative(".", path)}:${present.line}`);
}

function editMark(change: Change, code: SolverCode, file: MarkedFile, mark: Mark): void {
  const { constant, declaration } = mark;
  const start = file.text.slice(declaration.start, declaration.value.start);
  const old = file.text.slice(declaration.value.start, declaration.value.end);
  const now = code.syntax.literal(change.value, constant.kind, old, declaration);
  change.edits.add(resolve(change.config.folder, file.name), change.what, (bytes) => {
    const lines = bytes.split("\n");
    const line = lines[constant.line - 1];
    if (!line.includes(start + old)) return null;
    lines[constant.line - 1] = line.replace(start + old, () => start + asBytes(now));
    return lines.join("\n");
  });
}

function editModule(change: Change, path: string): void {
  const edited = (bytes: string): string | null =>
    withModuleDefault(bytes, change.name, asBytes(JSON.stringify(change.value)));
  const placeIn = (bytes: string): number => {
    const emptied = withModuleDefault(bytes, change.name, "")?.split("\n");
    return bytes.split("\n").findIndex((line, at) => emptied && line !== emptied[at]) + 1;
  };
  const own = `/${pathFrom("/", realpathSync(path))}`;
  const [name] = Object.keys(change.study.template.sources)
    .filter((each) => own.endsWith(`/${each}`))
    .sort((a, b) => b.length - a.length);
  change.edits.add(path, change.what, (bytes, saved) => {
    if ((edited(saved) ?? saved) === saved) return edited(bytes);
    const tuned = name === undefined ? "" : tunedFile(change, name);
    if (lineOf(saved, placeIn(saved)) !== lineOf(tuned, placeIn(tuned)))
      throw changedSince(change, `${relative(".", path)}:${placeIn(saved)}`);
    return edited(bytes);
  });
}

/** `key` is the parameter's name in the config, if it is there. */
function editConfig(change: Change, path: string, key: string | undefined): void {
  const { config, study, name, written, what } = change;
  const { solver, params, createdAt } = study.template;
  const entry = config.solvers.get(solver);
  const isAsTuned =
    key === undefined
      ? entry?.kind !== "program" || entry.takesAnyParam
      : String(entry?.params[key]) === String(params[name]);
  // A tuning that started from other values than the config's did not store the config's.
  if (!isAsTuned && statSync(path).ctimeMs > Date.parse(createdAt))
    throw changedSince(change, `${path}: solvers.${solver}.params.${key ?? name}`);
  change.edits.add(resolve(path), what, (bytes) =>
    withParam(bytes, asBytes(solver), asBytes(key ?? name), asBytes(written)),
  );
}

/** Writes one value where its parameter lives: in the config if that has it, or else in the source. */
function place(change: Change): void {
  const { config, study, name, value } = change;
  const { solver, program } = study.template;
  const entry = config.solvers.get(solver);
  const code = entry?.kind === "program" ? findCode(entry.source, config.folder) : null;
  const files = code === null ? [] : readMarkedFiles(code, config.folder);
  const key = Object.keys(entry?.params ?? {}).find(
    (each) => (constantNamed(constantsOf(files), each)?.name ?? each) === name,
  );
  const file = files.find(({ marks }) => marks.some(({ constant }) => constant.name === name));
  const mark = file?.marks.find(({ constant }) => constant.name === name);
  const present = key === undefined ? mark?.constant.value : entry?.params[key];
  if (present !== undefined && String(present) === String(value)) return;

  const marked = (program.kind === "command" && program.constants?.marked) || [];
  checkMark(
    change,
    marked.find((each) => each.name === name),
    mark?.constant,
  );
  const module = entry?.kind === "module" ? resolve(config.folder, entry.use) : resolve(solver);
  if (key === undefined && code !== null && file !== undefined && mark !== undefined)
    editMark(change, code, file, mark);
  else if (key === undefined && isModulePath(module) && isFile(module)) editModule(change, module);
  else if (config.path !== null && (entry !== undefined || config.solvers.size === 0))
    editConfig(change, config.path, key);
  else
    throw new UsageError(
      `there is no file to write ${change.what} into. Add [solvers.${solver}] to a config`,
    );
}

/** Null if the tuning has no confirmed winner. */
async function editsFor(workspace: Workspace, review: StudyReview): Promise<Edits | null> {
  if (review.kind !== "tune" || !review.outcome.confirmed) return null;
  const { study } = review;
  const { winner } = review.outcome;
  // The user may have edited it during the tuning.
  const config = await loadConfig(workspace.options.config);
  const { store } = workspace;
  const edits = new Edits();
  // The winner was confirmed together with the values that were given with the solver's name.
  for (const [name, value] of Object.entries({ ...study.given, ...winner })) {
    const dimension = study.space.find((each) => each.name === name);
    const isReal = dimension !== undefined && "whole" in dimension && !dimension.whole;
    const written = literal(value, isReal);
    place({ config, store, study, edits, name, value, written, what: `${name} = ${written}` });
  }
  return edits;
}

/** If one of the lines has changed since the tuning, it writes nothing. */
export async function applyWinner(workspace: Workspace, result: TuneResult): Promise<Applied> {
  const edits = await editsFor(workspace, await reviewStudy(workspace, result));
  return { applied: edits !== null, lines: edits?.save() ?? [] };
}

/** Whether the user's files have all the values of a tuning's confirmed winner. */
export async function isApplied(workspace: Workspace, review: StudyReview): Promise<boolean> {
  try {
    return (await editsFor(workspace, review))?.changeNothing === true;
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}
