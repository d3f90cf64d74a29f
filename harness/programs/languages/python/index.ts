import { resolve } from "node:path";
import type { Command } from "../../../model/task.ts";
import { isFile, pathFrom } from "../../../system/files/folders.ts";
import { findProgram } from "../../../system/processes/find-program.ts";
import type { Candidate, Language } from "../language.ts";
import type { SourceFolder } from "../source-folder.ts";
import { findPythonCode } from "./code.ts";
import { withImported } from "./imports.ts";
import { PYTHON_LIBRARY } from "./library.ts";
import { pythonTemplate } from "./templates.ts";

export const PYTHON = process.platform === "win32" ? "python" : "python3";
function filesUsedBy(command: Command, folder: string): string[] {
  const main = command
    .map((argument) => resolve(folder, argument))
    .find((path) => path.endsWith(".py") && isFile(path));
  return main === undefined ? [] : withImported(main).slice(1);
}

const READS_STDIN = /\binput\(\s*\)|\bstdin\b(?!\s*=)|\bopen\(0|os\.read\(0/;
const STARTS_PROGRAMS = /^\s*(import|from) (subprocess|optuna)|os\.system\(/m;
const FOR_PYPY = /^#!.*pypy|\bpypyjit\b|\b__pypy__\b/;

function findSolvers(folder: SourceFolder): Candidate[] {
  const scripts = folder.matching(/(?<!__init__)\.py$/).map((file) => ({
    file,
    imports: filesUsedBy([file], folder.root).map((path) => pathFrom(folder.root, path)),
  }));
  const imported = new Set(scripts.flatMap(({ imports }) => imports));
  const hasPyPy = findProgram("pypy3") !== undefined;
  return scripts
    .filter(({ file }) => !imported.has(file) || folder.text(file).includes("__main__"))
    .map(({ file, imports }) => {
      const code = [file, ...imports].map((path) => folder.text(path)).join("\n");
      const wantsPyPy = FOR_PYPY.test(code) || folder.text(".python-version").includes("pypy");
      // A script that cannot do without PyPy keeps it, and the user is told to install it.
      const program =
        wantsPyPy && (hasPyPy || /^(import|from) (pypyjit|__pypy__)/m.test(code))
          ? "pypy3"
          : PYTHON;
      const mayBePyPy =
        program === PYTHON && (wantsPyPy || (hasPyPy && !/\b(numba|scipy|numpy)\b/.test(code)));
      return {
        file,
        readsStdin: READS_STDIN.test(code),
        isScript: true,
        startsPrograms: STARTS_PROGRAMS.test(folder.text(file)),
        notes: mayBePyPy
          ? [
              `It runs with ${PYTHON}. If you submit it as PyPy, write: command = ["pypy3", ${JSON.stringify(file)}]`,
            ]
          : [],
        recipe: () => ({ command: [program, file] }),
      };
    });
}

const inPython = (literal: string): string =>
  literal.replace(/^[tf]/, (letter) => letter.toUpperCase());

export const python: Language = {
  name: "Python",
  endings: [".py"],
  otherEndings: [".pyx"],
  ignoredFolders: ["venv", "__pycache__"],
  cacheFolders: ["__pycache__"],
  toolVariables: [
    {
      sign: /\.py$/,
      names:
        /^(PYTHON(HASHSEED|OPTIMIZE|INTMAXSTRDIGITS)|PYPY_GC_\w+|NUMBA_(?!\w*DIR)\w+|\w+_NUM_THREADS)$/,
    },
  ],

  findSolvers,
  templates: [pythonTemplate(PYTHON)],
  libraryFolder: PYTHON_LIBRARY,
  findCode: findPythonCode,
  filesUsedBy,
  choiceFunction: ({ name, argument, branches, otherwise }) =>
    [
      `def ${name}(${argument}):`,
      ...branches.map(
        ({ condition, value }) => `    if ${condition}:\n        return ${inPython(value)}`,
      ),
      `    return ${inPython(otherwise)}`,
    ].join("\n"),
  constant: (name, literal) => `${name} = ${inPython(literal)}`,
};
