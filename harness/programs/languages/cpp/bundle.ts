/** Joins the files of a C or C++ solver. */

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { asBytes } from "../../../system/files/edits.ts";
import { entriesIn } from "../../../system/files/folders.ts";
import { sha256 } from "../../../system/files/hash.ts";
import type { JudgeFacts, LoneProgram, SingleFile, Variables } from "../solver-code.ts";
import type { Edit } from "../source-text.ts";
import { applyEdits, codeOnly, hasWord, lineAt, readCode, replacing } from "../source-text.ts";
import type { CppBuild } from "./build.ts";
import { forcedIncludesOf, includeFoldersOf } from "./compiler-call.ts";
import { COMMENT_OR_STRING, depthAt, hasIncludeGuard, includesOf } from "./includes.ts";

const PRAGMA_ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/gm;
const PRIVATE_NAME = /^static\b[^;(){}=]*?(\w+)\s*[(=;[{]/gm;
/** `trimEnd` would also take the last byte of some letters. */
const LAST_BLANKS = /\n[\n\t ]*$/;
const JUDGE_FOLDER = "judge";
const JUDGE_MACROS = ["ONLINE_JUDGE", "ATCODER"];
const FOR_LOCAL_USE = /LOCAL|DEBUG|TEST|VIS|ONLINE/i;
/** Flags that the judge is taken to have too. */
const JUDGE_FLAG = /^-(std=|O|march=|mtune=|l|pthread$|fconstexpr)/;
/** With this macro, seedbed's library reports nothing. */
const NO_REPORTS = "SEEDBED_NO_REPORTS";
const SANITIZER = /^-fsanitize|^-D_GLIBCXX_DEBUG/;

/** Texts to inline in place of files, by their paths. */
type Texts = Readonly<Record<string, string>>;

class Inliner {
  readonly warnings: string[] = [];
  private readonly folders: string[];
  private readonly texts: Texts;
  /** Guarded files that the compiler is sure to have read. */
  private readonly read = new Set<string>();

  constructor(folders: string[], texts: Texts) {
    this.texts = texts;
    this.folders = folders;
  }

  /** `isSure` is false under an `#if`. `above` are the files that include this one. */
  inline(file: string, isSure = true, above: readonly string[] = []): string {
    if (this.read.has(file) || above.includes(file)) return "";
    const text = this.texts[file] ?? readCode(file);
    const code = codeOnly(text, COMMENT_OR_STRING);
    const onces = [...code.matchAll(PRAGMA_ONCE)].map((match) => replacing(match, ""));
    const hasGuard = hasIncludeGuard(code);
    if (isSure && (hasGuard || onces.length > 0)) this.read.add(file);
    const warn = (position: number, words: string): void =>
      void this.warnings.push(`${basename(file)}:${lineAt(text, position)}: ${words}`);
    const includes = includesOf(file, this.folders, text).flatMap(
      ({ start, end, name, isQuoted, path }): Edit[] => {
        const isPlain = isSure && depthAt(code, start) === Number(hasGuard);
        if (path !== null)
          return [
            {
              start,
              end,
              text: this.inline(path, isPlain, [...above, file]).replace(LAST_BLANKS, ""),
            },
          ];
        if (isPlain && isQuoted && /\.(hpp|hh|inc|cpp)$/.test(name) && !name.startsWith("atcoder/"))
          warn(start, `"${name}" was not found, so it is not inlined.`);
        return [];
      },
    );
    for (const { index } of code.matchAll(/__has_include\s*\(\s*"/g))
      warn(index, "on the judge, `__has_include` finds no file of yours.");
    const body = applyEdits(text, [...onces, ...includes]);
    if (onces.length === 0 || isSure) return body;
    const guard = `SEEDBED_ONCE_${sha256(text).slice(0, 8)}`;
    return `#ifndef ${guard}\n#define ${guard}\n${body}\n#endif`;
  }
}

/** It runs before the solver's own static variables are set. */
function variableSetter(variables: Variables): string {
  const lines = Object.entries(variables).map(
    ([name, value]) => `  setenv("${name}", ${JSON.stringify(value)}, 1);\n`,
  );
  if (lines.length === 0) return "";
  const priority = process.platform === "darwin" ? "" : "(101)";
  return `#include <stdlib.h>\n__attribute__((constructor${priority})) static void seedbed_set_parameters(void) {\n${lines.join("")}}\n`;
}

/** The user's ac-library stands in for the judge's. */
function judgeFiles({ acLibrary }: CppBuild): LoneProgram["files"] {
  const paths = acLibrary === undefined ? [] : entriesIn(join(acLibrary, "atcoder"), "files");
  return Object.fromEntries(
    paths.map((path) => [`${JUDGE_FOLDER}/atcoder/${basename(path)}`, readFileSync(path)]),
  );
}

function alone(
  build: CppBuild,
  bytes: Buffer,
  { isAtCoder }: JudgeFacts,
  others: LoneProgram["files"],
): LoneProgram {
  const source = build.sources.every((file) => file.endsWith(".c")) ? "main.c" : "main.cpp";
  const kept = build.flags.filter((flag) => JUDGE_FLAG.test(flag));
  const command = [
    build.compiler,
    "-O2",
    ...JUDGE_MACROS.filter((name) => isAtCoder || build.flags.includes(`-D${name}`)).map(
      (name) => `-D${name}`,
    ),
    ...["-idirafter", JUDGE_FOLDER],
    ...["-o", "main", source],
    ...kept,
  ];
  return {
    files: { ...others, [source]: bytes },
    buildSteps: [{ command }],
    command: ["./main"],
    program: "main",
  };
}

export function bundleCpp(build: CppBuild, variables: Variables, texts: Texts): SingleFile {
  const inliner = new Inliner(includeFoldersOf(build.flags), texts);
  const forced = forcedIncludesOf(build.flags);
  const body = [...forced, ...build.sources]
    .map((file) => inliner.inline(file).replace(LAST_BLANKS, ""))
    .join("\n\n");
  const code = codeOnly(body, COMMENT_OR_STRING);
  const { warnings } = inliner;
  const untried: string[] = [];
  const others = judgeFiles(build);
  let defines = "";
  for (const flag of new Set(build.flags)) {
    const [, name, value] = /^-D(\w+)(?:=(.*))?/s.exec(flag) ?? [];
    if (SANITIZER.test(flag)) warnings.push(`the build has ${flag}, which the judge does not.`);
    else if (name === undefined || JUDGE_MACROS.includes(name)) continue;
    else if (name === "NDEBUG" || (hasWord(code, name) && !FOR_LOCAL_USE.test(name)))
      defines += `#define ${name} ${value ?? 1}\n`;
    else if (hasWord(code, name))
      untried.push(
        `the build defines ${name}, but the judge does not, so other code runs there. --check tries that code.`,
      );
  }
  if (hasWord(code, NO_REPORTS) && !new RegExp(`define\\s+${NO_REPORTS}`).test(defines + code))
    defines += `#define ${NO_REPORTS}\n`;
  const privates = build.sources.flatMap((file) => [
    ...new Set([...readCode(file).matchAll(PRIVATE_NAME)].map(([, name]) => name)),
  ]);
  const shared = new Set(privates.filter((name, at) => privates.indexOf(name) < at));
  if (shared.size > 0)
    warnings.push(
      `several source files have a static ${[...shared].join(", ")}. In one file, the wrong one may be used; rename them.`,
    );
  else if (build.sources.length > 1)
    untried.push(
      "several source files were joined, so names that were private to each may clash. --check finds out.",
    );
  // The solver's `#pragma GCC` lines stay ahead of every standard header, and its macros do not reach our lines.
  const firstCode = /^(?![ \t]*(#[ \t]*pragma\b|$))/m.exec(code)?.index ?? 0;
  const start = code.slice(0, firstCode).trimEnd().length;
  const at = start === 0 ? 0 : body.indexOf("\n", start) + 1;
  return {
    bytes: Buffer.from(
      `${asBytes(defines)}${body.slice(0, at)}${asBytes(variableSetter(variables))}${body.slice(at)}\n`,
      "latin1",
    ),
    warnings,
    untried,
    alone: (bytes, judge) => alone(build, bytes, judge, others),
  };
}
