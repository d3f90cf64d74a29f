/** Builds a C or C++ solver with sanitizers, and reads what they report. */

import type { Diagnosis, SourcePlace } from "../../../model/diagnosis.ts";
import type { SpecialBuild } from "../solver-code.ts";
import type { CppBuild } from "./build.ts";

const OUTPUT = "seedbed-build.out";
const WATCHDOG = "seedbed-watchdog.h";
const HANG = "seedbed: the solver is still running";
const CHECKS = [
  "-O1",
  "-g",
  "-fno-omit-frame-pointer",
  "-fno-inline",
  "-fsanitize=address,undefined",
  "-D_GLIBCXX_DEBUG",
  "-UNDEBUG",
  "-w",
];
const FRAME = /^\s*#\d+ 0x\w+ in (.+) (\S+?):(\d+)(?::\d+)?$/gm;
/** What the program said just before it aborted, the most exact form first. */
const LAST_WORDS = [
  /^Error: ((?:.+\n)*.+)/m,
  /^.*: (Assertion .* failed)/m,
  /^terminate called after (throwing .*(?:\n\s+what\(\).*)?)/m,
];

/** The same program from one call of the compiler, with further flags. */
export function buildWith(
  { compiler, flags, sources }: CppBuild,
  more: readonly string[],
): SpecialBuild {
  const own = flags.filter((flag) => !/^-(s|static|Werror.*)$/.test(flag));
  return {
    buildSteps: [{ command: [compiler, ...sources, ...own, ...more, "-o", OUTPUT] }],
    output: OUTPUT,
  };
}

/** An abort makes the sanitizer print the stack, which shows where an endless loop is. */
const watchdog = (seconds: number): string => `#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
static void seedbed_stop(int number) { (void)number; write(2, "\\n${HANG}\\n", ${HANG.length + 2}); abort(); }
__attribute__((constructor)) static void seedbed_watch(void) { signal(SIGALRM, seedbed_stop); alarm(${seconds}); }
`;

export function forDebugging(build: CppBuild, hangSeconds: number): SpecialBuild {
  const language = build.sources[0].endsWith(".c") ? "c" : "c++";
  const hasSignals = process.platform !== "win32";
  return {
    ...buildWith(build, [...CHECKS, ...(hasSignals ? ["-x", language, WATCHDOG] : [])]),
    files: { [WATCHDOG]: watchdog(hangSeconds) },
    runVariables: {
      ASAN_OPTIONS: "handle_abort=1:handle_sigill=1:detect_leaks=0:print_legend=0",
      UBSAN_OPTIONS: "print_stacktrace=1",
    },
  };
}

/** The first stack in a text. */
function stackIn(text: string): SourcePlace[] {
  const [stack] = /^\s*#0 .*(\n\s*#\d+ .*)*/m.exec(text) ?? [""];
  return [...stack.matchAll(FRAME)].map(([, name, file, line]) => ({
    file,
    line: Number(line),
    function: name,
  }));
}

function causeOfCrash(kind: string, before: string, report: string): string {
  if (before.includes(HANG)) return "it was still running, and may be in an endless loop";
  if (kind === "stack-overflow") return "the stack overflowed";
  const words =
    kind === "ABRT"
      ? LAST_WORDS.map((pattern) => pattern.exec(before)?.[1]).find(Boolean)
      : undefined;
  if (words !== undefined) return words.replace(/\s+/g, " ").replace(/\.$/, "");
  const access = /^(READ|WRITE) of size/m.exec(report)?.[1].toLowerCase();
  const names: Record<string, string> = {
    ABRT: "it called abort",
    SEGV: "it used an invalid address",
    FPE: "it divided by zero",
    ILL: "it reached code that cannot run, such as the end of a function that must return a value",
  };
  return names[kind] ?? `${kind}${access === undefined ? "" : `, in a ${access}`}`;
}

export function diagnose(log: string): Diagnosis[] {
  const crash = /ERROR: AddressSanitizer: (attempting [\w-]+|[\w-]+)/.exec(log);
  const before = log.slice(0, crash?.index);
  const found = [
    ...before.matchAll(/^(.+?):(\d+):\d+: runtime error: (.*)((?:\n\s*#\d+ .*)*)/gm),
  ].map(([, file, line, cause, stack]): Diagnosis => {
    const places = stackIn(stack);
    return {
      cause,
      places: places.length > 0 ? places : [{ file, line: Number(line), function: null }],
      stackOverflow: false,
      fatal: false,
    };
  });
  if (crash === null) return found;
  const report = log.slice(crash.index);
  const cause = causeOfCrash(crash[1], before, report);
  return [
    ...found,
    { cause, places: stackIn(report), stackOverflow: crash[1] === "stack-overflow", fatal: true },
  ];
}
