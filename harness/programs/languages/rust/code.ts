import type { Diagnosis } from "../../../model/diagnosis.ts";
import { perfProfiler } from "../perf.ts";
import type { Commands, SolverCode, SpecialBuild } from "../solver-code.ts";
import { findRustBuild, isRustc } from "./build.ts";
import { bundleRust } from "./bundle/index.ts";
import { rustConstants } from "./constants.ts";
import { libraryFilesIn } from "./library.ts";
import { filesOfCrate } from "./modules.ts";

const FOR_PROFILING = { debug: "2", strip: "none" };
const FOR_DEBUGGING = {
  ...FOR_PROFILING,
  "opt-level": "1",
  "overflow-checks": "true",
  "debug-assertions": "true",
};

/** The usual build, with some settings of Cargo's release profile changed. rustc gets them as flags. */
function buildWith({ buildSteps }: Commands, settings: Record<string, string>): SpecialBuild {
  const entries = Object.entries(settings);
  const flags = entries.map(
    ([name, value]) =>
      `-C${name === "debug" ? "debuginfo" : name}=${value === "true" ? "on" : value}`,
  );
  const changesLevel = "opt-level" in settings;
  return {
    buildSteps: buildSteps.map((step) =>
      isRustc(step.command)
        ? {
            ...step,
            command: [...step.command.filter((word) => !changesLevel || word !== "-O"), ...flags],
          }
        : step,
    ),
    buildVariables: Object.fromEntries(
      entries.map(([name, value]) => [
        `CARGO_PROFILE_RELEASE_${name.toUpperCase().replace("-", "_")}`,
        value,
      ]),
    ),
  };
}

function diagnose(log: string): Diagnosis[] {
  if (log.includes("has overflowed its stack"))
    return [{ cause: "the stack overflowed", places: [], stackOverflow: true, fatal: true }];
  // Before Rust 1.73 the message came first, in quotes.
  const panic =
    /panicked at (?:'(?<old>.*)', )?(?<file>.+?):(?<line>\d+):\d+(?::\n(?<message>.*))?/.exec(log);
  if (panic?.groups === undefined) return [];
  const { old, message, file, line } = panic.groups;
  const frames = [...log.slice(panic.index).matchAll(/^\s+\d+: (.*)\n\s+at (.+?):(\d+)/gm)].map(
    ([, name, path, number]) => ({
      file: path,
      line: Number(number),
      function: name,
    }),
  );
  const isListed = frames.some((frame) => frame.line === Number(line) && frame.file.endsWith(file));
  const places = isListed ? frames : [{ file, line: Number(line), function: null }, ...frames];
  return [{ cause: message ?? old, places, stackOverflow: false, fatal: true }];
}

export function findRustCode(commands: Commands, root: string): SolverCode | null {
  const build = findRustBuild(commands, root);
  if (build === null) return null;
  const files = [...new Set([build.main, ...build.libraries].flatMap(filesOfCrate))];
  return {
    language: "Rust",
    files,
    copiedFiles: libraryFilesIn(files),
    lockFiles: build.projectFiles.filter((path) => path.endsWith(".lock")),
    program: build.program,
    comment: "//",
    syntax: rustConstants,
    bundle: (request) => bundleRust(build, request),
    forDebugging: () => ({
      ...buildWith(commands, FOR_DEBUGGING),
      runVariables: { RUST_BACKTRACE: "1" },
    }),
    diagnose,
    forProfiling: () => buildWith(commands, FOR_PROFILING),
    profiler: perfProfiler,
  };
}
