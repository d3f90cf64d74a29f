/** Precompiles `bits/stdc++.h` for a call of g++. */

import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Command } from "../../../model/task.ts";
import { findProgram } from "../../../system/processes/find-program.ts";
import type { DirectCall, SharedPart } from "../solver-code.ts";
import { codeOnly, readSource } from "../source-text.ts";
import type { CompilerCall } from "./compiler-call.ts";
import {
  absoluteFlags,
  compilerCallOf,
  flagsFromVariables,
  INCLUDE_VARIABLES,
  includeFoldersOf,
} from "./compiler-call.ts";
import { COMMENT_OR_STRING, withIncluded } from "./includes.ts";

/** Flags that a precompiled header can be made with. */
const PLAIN_FLAG =
  /^-(O\w*|g(gdb)?\d?|std=.*|[DUI].+|i(quote|system|dirafter).+|W(?![lpa],).*|Wl,-z,stack-size=\w+|w|m.+|f(?!profile|auto-profile|plugin|module|dump|test-cov|branch-prob|use-ld|stack-usage|opt-info|sanitize-(black|ignore)list).+|pedantic(-errors)?|pipe|pthread|static(-lib.*)?|s|l(m|pthread|stdc\+\+))$/;
const ALL_HEADERS = "#include <bits/stdc++.h>";
const INCLUDES_ALL = /^[ \t]*#[ \t]*include[ \t]*[<"]bits\/stdc\+\+\.h[>"]/m;
/** Lines that may stand before that include in a precompiled header. Reading them twice changes nothing. */
const SETTING =
  /^\s*(#\s*(pragma\s+GCC\s+(optimize|target)|define\s+(NDEBUG|_GLIBCXX_\w+|_USE_MATH_DEFINES)\s*$|if|else|endif).*)?$/;

const userFoldersOf = (call: CompilerCall): string[] =>
  includeFoldersOf([...absoluteFlags(call), ...flagsFromVariables(process.env)]).map((path) =>
    resolve(call.folder, path),
  );

/** The lines before a file's `#include <bits/stdc++.h>`, if they only set options. */
function settingsOf(file: string): string {
  const text = readSource(file);
  const end = INCLUDES_ALL.exec(text)?.index ?? 0;
  const code = codeOnly(text, COMMENT_OR_STRING).slice(0, end).split("\n");
  const depth = code.reduce(
    (sum, line) => sum + Number(/#\s*if/.test(line)) - Number(/#\s*endif/.test(line)),
    0,
  );
  if (depth !== 0 || !code.every((line) => SETTING.test(line))) return "";
  const lines = text
    .split("\n")
    .slice(0, code.length)
    .map((line, at) => line.slice(0, code[at].trimEnd().length));
  return lines.filter((line) => line !== "").join("\n");
}

/**
 * g++ takes a precompiled header from the search path only if no `#pragma GCC` comes first. So such
 * lines are precompiled too, and that header is included by a flag.
 */
function precompiledHeader(call: CompilerCall): SharedPart | undefined {
  const { compiler, sources, command } = call;
  const files = withIncluded(sources, userFoldersOf(call));
  if (
    !/(?<!clan)g\+\+/.test(basename(compiler)) ||
    !call.flags.every((flag) => PLAIN_FLAG.test(flag))
  )
    return undefined;
  if (!files.some((file) => INCLUDES_ALL.test(readSource(file)))) return undefined;
  const all = new Set(sources.map(settingsOf));
  const settings = all.size === 1 ? [...all][0] : "";
  const flags = call.flags.filter((flag) => !/^-(l|Wl,|s$|static)/.test(flag));
  const used = settings === "" ? "bits/stdc++.h" : "first.h";
  return {
    key: [
      findProgram(compiler, call.folder) ?? "",
      ...flags,
      settings,
      ...INCLUDE_VARIABLES.map((name) => process.env[name] ?? ""),
    ],
    prepare(folder) {
      mkdirSync(join(folder, "bits"));
      // A second include, or a build that the header does not suit, goes on to the real one.
      writeFileSync(
        join(folder, "bits/stdc++.h"),
        "#pragma GCC system_header\n#include_next <bits/stdc++.h>\n",
      );
      const first = join(folder, "first.h");
      writeFileSync(first, `${settings}\n${ALL_HEADERS}\n`);
      return [compiler, ...flags, "-x", "c++-header", first, "-o", join(folder, `${used}.gch`)];
    },
    commandWith: (folder) =>
      command.toSpliced(
        1,
        0,
        ...(settings === "" ? ["-I", folder] : ["-include", join(folder, used)]),
      ),
  };
}

export function directCall(command: Command, folder: string): DirectCall | null {
  const call = compilerCallOf({ command, folder });
  if (call === null || call.sources.length === 0) return null;
  return { sources: call.sources, shared: () => precompiledHeader(call) };
}
