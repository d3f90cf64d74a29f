import { basename, delimiter, resolve } from "node:path";
import type { Diagnosis } from "../../../model/diagnosis.ts";
import { UsageError } from "../../../model/errors.ts";
import { isFile } from "../../../system/files/folders.ts";
import { capture } from "../../../system/processes/capture.ts";
import { commandsOf } from "../shell-words.ts";
import type { Commands, FunctionTime, ProgramProfiler, SolverCode } from "../solver-code.ts";
import { readSource } from "../source-text.ts";
import { type FoundModule, findModules, type PythonCall } from "./ask-python.ts";
import { bundlePython } from "./bundle.ts";
import { pythonConstants } from "./constants.ts";
import { withImported } from "./imports.ts";
import { isLibrary } from "./library.ts";

const INTERPRETER = /^(python|pypy)[\d.]*(\.exe)?$/;
const FRAME = /^\s*File "(.*)", line (\d+),? in (.*)/gm;
const PRINT_PROFILE = `import json, pstats, sys
stats = pstats.Stats(*sys.argv[1:]).stats
print(json.dumps([[*place, figures[2]] for place, figures in stats.items()]))`;

/** Python runs this before any script. A tester in Python must not get it too. */
const watchdog = (script: string, seconds: number): string => `import faulthandler, os, sys
if os.path.basename(getattr(sys, "argv", [""])[0]) in (${JSON.stringify(basename(script))}, ""):
    faulthandler.enable()
    faulthandler.dump_traceback_later(${seconds}, exit=True)
`;

/** faulthandler writes only ASCII. */
const unescaped = (path: string): string =>
  path.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|U[\da-f]{8})/g, (_, code: string) =>
    String.fromCodePoint(Number.parseInt(code.slice(1), 16)),
  );

function diagnose(log: string): Diagnosis[] {
  return log.split(/^(?=Traceback \(most|Fatal Python error: |Timeout \()/m).flatMap((report) => {
    const start = /^(?:(Traceback) \(most|Fatal Python error: (.*)|Timeout \()/.exec(report);
    if (start === null) return [];
    const [, isException, signal] = start;
    const frames = [...report.matchAll(FRAME)].map(([, file, line, name]) => ({
      file: isException ? file : unescaped(file),
      line: Number(line),
      function: name,
    }));
    const hang = "it was still running, and may be in an endless loop";
    const cause = isException ? (/\n(\S.*)/.exec(report)?.[1] ?? "an exception") : (signal ?? hang);
    // faulthandler prints at most 100 frames, and then three dots.
    const stackOverflow =
      cause.startsWith("RecursionError") || (signal !== undefined && /^ +\.\.\.$/m.test(report));
    return { cause, places: isException ? frames.reverse() : frames, stackOverflow, fatal: true };
  });
}

function profilerOf(interpreter: string, script: string, isDirect: boolean): ProgramProfiler {
  return {
    async check() {
      if (!isDirect)
        throw new UsageError(
          `--profile needs a command of the form ["${interpreter}", "${script}"]`,
        );
      if (!(await capture([interpreter, "-c", "import cProfile, pstats"])).ok)
        throw new UsageError(
          `--profile needs the module cProfile, which ${interpreter} does not have`,
        );
    },
    wrap: (command, file) =>
      command.toSpliced(command.lastIndexOf(script), 0, "-m", "cProfile", "-o", file),
    async read(profiles) {
      const { ok, stdout } = await capture([interpreter, "-c", PRINT_PROFILE, ...profiles]);
      const rows: [string, number, string, number][] = ok ? JSON.parse(stdout) : [];
      return rows.map(
        ([file, line, name, seconds]): FunctionTime => ({
          name,
          ...(line === 0 ? { file: null, line: null } : { file, line }),
          selfMs: 1000 * seconds,
        }),
      );
    },
  };
}

/** Python is asked only if the solver may have modules outside its own folder. */
function filesOf(call: PythonCall): Pick<SolverCode, "files" | "loadedFiles"> {
  const files = withImported(call.main);
  const looksFurther =
    Boolean(process.env.PYTHONPATH) ||
    files.some((path) =>
      /\bsys\.path\b|\bsys as |\bfrom sys import.*\bpath\b|addsitedir/.test(readSource(path)),
    );
  const found = looksFurther ? findModules(call) : "";
  if (typeof found === "string") return { files };
  const pathsOf = (modules: FoundModule[]): string[] => modules.flatMap(({ path }) => path ?? []);
  return {
    files: [...new Set([...files, ...pathsOf(found.modules)])],
    loadedFiles: pathsOf(found.modules.filter(({ isFixed }) => !isFixed)),
  };
}

export function findPythonCode({ buildSteps, steps }: Commands, root: string): SolverCode | null {
  const measured = steps.filter((step) => step.measured);
  for (const { command, folder } of commandsOf(measured, root).toReversed()) {
    // A tester that is named in the same step comes before the solver.
    const at = command.findLastIndex(
      (word) => word.endsWith(".py") && isFile(resolve(folder, word)),
    );
    if (at < 0) continue;
    const main = resolve(folder, command[at]);
    const named = command.slice(0, at).findLast((word) => INTERPRETER.test(basename(word)));
    const usual = /^#!.*pypy/.test(readSource(main)) ? "pypy3" : "python3";
    const interpreter =
      named && basename(named) !== named ? resolve(folder, named) : (named ?? usual);
    const call = { interpreter, main, folder };
    const before = named === undefined ? [] : command.slice(command.lastIndexOf(named, at) + 1, at);
    const flags = before
      .join(" ")
      .split(/ (?=-)/)
      .filter(Boolean);
    const isDirect =
      named !== undefined && measured.some((step) => step.command.includes(command[at]));
    const found = filesOf(call);
    return {
      language: "Python",
      ...found,
      copiedFiles: found.files.filter((path) => isLibrary(readSource(path))),
      program: main,
      comment: "#",
      syntax: pythonConstants,
      bundle: (request) => bundlePython(call, flags, request),
      forDebugging: (hangSeconds) => ({
        buildSteps,
        files: { "seedbed-debug/sitecustomize.py": watchdog(main, hangSeconds) },
        runVariables: {
          PYTHONPATH: [resolve(root, "seedbed-debug"), process.env.PYTHONPATH ?? []]
            .flat()
            .join(delimiter),
          PYTHONIOENCODING: "utf-8",
          PYTHON_COLORS: "0",
        },
      }),
      diagnose,
      forProfiling: () => ({ buildSteps }),
      profiler: profilerOf(interpreter, command[at], isDirect),
    };
  }
  return null;
}
