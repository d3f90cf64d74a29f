/** Finds all that one call of a C or C++ compiler depends on, and precompiles `bits/stdc++.h` for it. */

import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Command } from "../../../model/task.ts";
import { stampOf } from "../../../system/files/hash.ts";
import { capture } from "../../../system/processes/capture.ts";
import { findProgram } from "../../../system/processes/find-program.ts";
import type { BuildInputs, CacheableBuild, SharedPart, Variables } from "../solver-code.ts";
import { codeOnly, readSource } from "../source-text.ts";
import type { CompilerCall } from "./compiler-call.ts";
import {
  absoluteFlags,
  compilerCallOf,
  dependenciesIn,
  flagsFromVariables,
  INCLUDE_VARIABLES,
  includeFoldersOf,
} from "./compiler-call.ts";
import { COMMENT_OR_STRING, withIncluded } from "./includes.ts";

/** Flags that make the compiler read no file which it does not list, and write none but the program. */
const PLAIN_FLAG =
  /^-(O\w*|g(gdb)?\d?|std=.*|[DUI].+|i(quote|system|dirafter).+|W(?![lpa],).*|Wl,-z,stack-size=\w+|w|m.+|f(?!profile|auto-profile|plugin|module|dump|test-cov|branch-prob|use-ld|stack-usage|opt-info|sanitize-(black|ignore)list).+|pedantic(-errors)?|pipe|pthread|static(-lib.*)?|s|l(m|pthread|stdc\+\+))$/;
const VARIABLES = [
  ...INCLUDE_VARIABLES,
  "LIBRARY_PATH",
  "COMPILER_PATH",
  "GCC_EXEC_PREFIX",
  "SDKROOT",
];
const UNKNOWABLE = /__(DATE|TIME|TIMESTAMP)__|\.incbin|#\s*embed/;
const NAMED_HEADER = /(?:include\w*\s*\(?\s*)["<]([^">\n]+)[">]/g;
const ALL_HEADERS = "#include <bits/stdc++.h>";
const INCLUDES_ALL = /^[ \t]*#[ \t]*include[ \t]*[<"]bits\/stdc\+\+\.h[>"]/m;
/** Lines that may stand before that include in a precompiled header. Reading them twice changes nothing. */
const SETTING =
  /^\s*(#\s*(pragma\s+GCC\s+(optimize|target)|define\s+(NDEBUG|_GLIBCXX_\w+|_USE_MATH_DEFINES)\s*$|if|else|endif).*)?$/;

const userFoldersOf = (call: CompilerCall, variables: Variables = {}): string[] =>
  includeFoldersOf([
    ...absoluteFlags(call),
    ...flagsFromVariables({ ...process.env, ...variables }),
  ]).map((path) => resolve(call.folder, path));

/** Asks the compiler which headers it reads, which folders it searches, and which program does its work. */
async function inputsOf(
  call: CompilerCall,
  sources: readonly string[],
  variables: Variables = {},
): Promise<BuildInputs | null> {
  const { compiler, flags, folder } = call;
  const { ok, stdout, stderr } = await capture(
    [compiler, ...flags, "-M", "-v", ...sources],
    folder,
    "",
    variables,
  );
  if (!ok || !stderr.includes("End of search list")) return null;
  const read = dependenciesIn(stdout).map((path) => resolve(folder, path));
  const list = /search starts here:\n([\s\S]*)End of search list/.exec(stderr)?.[1] ?? "";
  const searched = [
    ...list.matchAll(/^ (.+)/gm),
    ...stderr.matchAll(/nonexistent directory "(.*)"/g),
  ].map(([, path]) => resolve(folder, path));
  const userFolders = userFoldersOf(call, variables);
  const systemFolders = searched.filter((path) => !userFolders.includes(path));
  const own = read.filter((path) => !systemFolders.some((each) => path.startsWith(`${each}/`)));
  const texts = own.map(readSource);
  if (read.some((path) => stampOf(path) === "none") || texts.some((text) => UNKNOWABLE.test(text)))
    return null;
  // A new file in one of these places would be found before the one that was read, or by `__has_include`.
  const names = read.flatMap((path) =>
    searched.flatMap((each) => (path.startsWith(`${each}/`) ? path.slice(each.length + 1) : [])),
  );
  const lookedFor = [
    ...userFolders.flatMap((each) => names.map((name) => resolve(each, name))),
    ...own.flatMap((file, at) =>
      [...texts[at].matchAll(NAMED_HEADER)].flatMap(([, name]) =>
        [dirname(file), ...searched].map((each) => resolve(each, name)),
      ),
    ),
  ];
  const workers = [...stderr.matchAll(/^ "?(\/[^\s"]+)"? -(?:E|cc1) /gm)].map(([, path]) => path);
  const system = [...new Set([...read, ...lookedFor, ...workers])].filter(
    (path) => !own.includes(path),
  );
  return { own: [...new Set(own)], system };
}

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
function precompiledHeader(call: CompilerCall, conditions: string[]): SharedPart | undefined {
  const { compiler, sources, command } = call;
  const files = withIncluded(sources, userFoldersOf(call));
  if (!/(?<!clan)g\+\+/.test(basename(compiler)) || process.platform === "darwin") return undefined;
  if (!files.some((file) => INCLUDES_ALL.test(readSource(file)))) return undefined;
  const all = new Set(sources.map(settingsOf));
  const settings = all.size === 1 ? [...all][0] : "";
  const flags = call.flags.filter((flag) => !/^-(l|Wl,|s$|static)/.test(flag));
  const used = settings === "" ? "bits/stdc++.h" : "first.h";
  return {
    key: [...conditions, ...flags, settings],
    async make(folder) {
      mkdirSync(join(folder, "bits"));
      // A second include, or a build that the header does not suit, goes on to the real one.
      writeFileSync(
        join(folder, "bits/stdc++.h"),
        "#pragma GCC system_header\n#include_next <bits/stdc++.h>\n",
      );
      const first = join(folder, "first.h");
      writeFileSync(first, `${settings}\n${ALL_HEADERS}\n`);
      const making = capture(
        [compiler, ...flags, "-x", "c++-header", first, "-o", join(folder, `${used}.gch`)],
        call.folder,
      );
      const inputs = await inputsOf({ ...call, flags }, ["-x", "c++-header", first]);
      // A header of the user's in place of a standard one may be another in the next folder.
      const isStandard = inputs?.own.every((path) => path === first);
      return (await making).ok && inputs && isStandard
        ? { own: [], system: inputs.system.filter((path) => !path.startsWith(folder)) }
        : null;
    },
    commandWith: (folder) =>
      command.toSpliced(
        1,
        0,
        ...(settings === "" ? ["-I", folder] : ["-include", join(folder, used)]),
      ),
  };
}

export function cacheableBuild(
  command: Command,
  folder: string,
  variables: Variables,
): CacheableBuild | null {
  const call = compilerCallOf({ command, folder });
  const compiler = call && findProgram(call.compiler, folder);
  if (!call?.links || !compiler || call.others.length > 0 || call.sources.length === 0) return null;
  if (process.platform === "win32" || !call.flags.every((flag) => PLAIN_FLAG.test(flag)))
    return null;
  const conditions = [
    realpathSync(compiler),
    stampOf(compiler),
    ...VARIABLES.map((name) => process.env[name] ?? ""),
    call.flags.some((flag) => flag.endsWith("=native")) ? (cpus()[0]?.model ?? "") : "",
  ];
  const { sources, output } = call;
  return {
    conditions: [...conditions, JSON.stringify(variables)],
    sources,
    output,
    findInputs: () => inputsOf(call, sources, variables),
    get shared() {
      return precompiledHeader(call, conditions);
    },
  };
}
