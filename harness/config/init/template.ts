/** `init --template`: a solver to start from. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../model/errors.ts";
import type { Site } from "../../model/sites/site.ts";
import { unknownName } from "../../model/unknown-name.ts";
import { LANGUAGES } from "../../programs/languages/index.ts";
import type { Candidate, Template } from "../../programs/languages/language.ts";
import type { SourceFolder } from "../../programs/languages/source-folder.ts";
import { readSource } from "../../programs/languages/source-text.ts";
import { PACKAGE_ROOT } from "../../system/package.ts";

const TEMPLATES = LANGUAGES.flatMap(({ templates = [] }) => templates);
export const TEMPLATE_NAMES = TEMPLATES.map(({ name }) => name);

export function templateNamed(name: string): Template {
  const found = TEMPLATES.find((template) => template.name === name);
  if (found !== undefined) return found;
  throw new UsageError(`--template: ${unknownName("template", name, TEMPLATE_NAMES)}`);
}

/** The module of the problem that the templates solve. */
export function sampleProblem(): string {
  return readSource(join(PACKAGE_ROOT, "solvers", "cpp", "templates", "problem.ts"));
}

/** Whether a text is that module, as `init` wrote it. */
export const isSampleProblem = (text: string): boolean => text === sampleProblem();

/** What to change in a template before it solves a real contest. */
export function sampleNote(file: string, timeLimitMs: number | undefined): string {
  const parts = timeLimitMs === undefined ? "time limit, input" : "input";
  return `${file} solves a sample problem, the shortest tour of some towns. Write your own ${parts}, state, moves and output in it.`;
}

/** The template as a solver of this folder. It never takes the place of a file with another text. */
export function placeTemplate(
  template: Template,
  folder: SourceFolder,
  timeLimitMs: number | undefined,
  site: Site | null,
): { candidate: Candidate; files: Record<string, string> } {
  const fileNames = template.fileNames(folder);
  const source = readSource(template.source);
  const text =
    timeLimitMs === undefined
      ? source
      : source.replace(/(?<=CONTEST_MS[^=\n]*= )\d+/, String(Math.round(timeLimitMs)));
  const file =
    fileNames.find((name) => readSource(folder.pathOf(name)) === text) ??
    fileNames.find((name) => !existsSync(folder.pathOf(name)));
  if (file === undefined)
    throw new UsageError(
      `--template: no name is free for the solver, and nothing was changed. Rename ${fileNames.join(" or ")}`,
    );
  return {
    candidate: template.candidate(file, site, folder),
    files: { [file]: text, ...template.otherFiles?.(file, folder, site) },
  };
}
