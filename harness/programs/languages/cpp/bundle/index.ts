/** Makes one file of a C or C++ solver. */

import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { UsageError } from "../../../../model/errors.ts";
import type { Command } from "../../../../model/task.ts";
import { asBytes } from "../../../../system/files/edits.ts";
import { inTemporaryFolder, isInside, realPath } from "../../../../system/files/folders.ts";
import { captureNow } from "../../../../system/processes/capture.ts";
import { pathFor } from "../../../../system/processes/native-command.ts";
import { IS_WINDOWS, programFile } from "../../../../system/processes/program-file.ts";
import { sourceComment } from "../../bundle-words.ts";
import type { BundleRequest, JudgeChange, SingleFile } from "../../single-file.ts";
import type { Variables } from "../../solver-code.ts";
import { codeOnly, hasWord, readCode } from "../../source-text.ts";
import type { CppBuild } from "../build.ts";
import { forcedIncludesOf, includeFoldersOf } from "../compiler-call.ts";
import { COMMENT_OR_STRING } from "../includes.ts";
import { macroFlags, STACK_FLAGS } from "../site-flags.ts";
import { siteCompiler } from "./compiler.ts";
import type { SortedFlags } from "./flags.ts";
import { directiveFor, sortFlags } from "./flags.ts";
import { Inliner, libraryOf } from "./inline.ts";
import { joinSources } from "./join.ts";
import type { Reading } from "./preprocessor.ts";
import { addReading } from "./preprocessor.ts";

/** This machine's headers stand in for those that are left to the site, in this folder. */
const SITE_FOLDER = "judge";
const NO_REPORTS = "-DSEEDBED_NO_REPORTS";
const REPORTS = "the code under `seedbed::REPORTS`";

/** seedbed's own header, and a text in its place that has only the parts which the solver uses. */
export interface UsedLibrary {
  header: string;
  text: string;
  /** Whether the solver has code that runs only with reports. */
  asksForReports: boolean;
}

/** It runs before the solver's own static variables are set. Windows has `putenv`, but no `setenv`. */
function variableSetter(variables: Variables): string {
  const lines = Object.entries(variables).map(
    (entry) => `  putenv((char *)${JSON.stringify(entry.join("="))});\n`,
  );
  if (lines.length === 0) return "";
  const priority = process.platform === "darwin" ? "" : "(101)";
  return `#include <stdlib.h>\n__attribute__((constructor${priority})) static void seedbed_set_parameters(void) {\n${lines.join("")}}\n`;
}

/** The solver's `#pragma GCC` lines stay ahead of every standard header, and its macros do not reach our lines. */
function withVariablesSet(body: string, variables: Variables): string {
  const code = codeOnly(body, COMMENT_OR_STRING);
  const firstCode = /^(?![ \t]*(#[ \t]*pragma\b|$))/m.exec(code)?.index ?? 0;
  const start = code.slice(0, firstCode).trimEnd().length;
  const at = start === 0 ? 0 : body.indexOf("\n", start) + 1;
  return body.slice(0, at) + asBytes(variableSetter(variables)) + body.slice(at);
}

function macrosIn(path: string): string[] {
  const lines = codeOnly(readCode(path), COMMENT_OR_STRING).matchAll(
    /^[ \t]*#[ \t]*define[ \t]+(\w+)/gm,
  );
  return [...lines].map(([, name]) => name);
}

/** The macros of one source file must not reach the next, unless a header would have defined them there. */
function endOfMacros(source: string, headers: readonly string[]): string {
  const shared = new Set(headers.flatMap(macrosIn));
  const own = new Set(macrosIn(source).filter((name) => !shared.has(name)));
  return [...own].map((name) => `#undef ${name}\n`).join("");
}

interface Compilers {
  /** As the run was built, without what is lost; and as the file is to be built. */
  own: Command;
  wanted: Command;
  unmet: string[];
}

function compilersFor(
  build: CppBuild,
  flags: SortedFlags,
  request: BundleRequest,
  isC: boolean,
): Compilers {
  const { site, trial } = request;
  const isNotLibrary = (flag: string): boolean => !flag.startsWith("-l");
  const kept = flags.lost.filter((flag) => trial?.kept.includes(flag));
  const own = [build.compiler, ...flags.judges.filter(isNotLibrary), ...flags.sitesMacros, ...kept];
  const changes: Record<JudgeChange, string[]> = {
    macros: macroFlags(site?.cpp.macros ?? []),
    rounding: site?.cpp.flags.includes("-march=native")
      ? ["-march=native", "-ffp-contract=fast"]
      : ["-ffp-contract=off"],
  };
  if (trial !== undefined)
    return { own, wanted: [...own, ...(trial.change ? changes[trial.change] : [])], unmet: [] };
  if (site !== null && !isC) {
    const { command, unmet } = siteCompiler(site.cpp, build.compiler);
    return { own, wanted: command, unmet };
  }
  const unmet = site === null ? [] : ["its command for C, which seedbed does not know"];
  return { own, wanted: [...own.toSpliced(1, 0, "-O2"), ...changes.macros], unmet };
}

export function bundleCpp(
  build: CppBuild,
  request: BundleRequest,
  library?: UsedLibrary,
): SingleFile {
  const { site, trial } = request;
  const flags = sortFlags(build.flags, request);
  const ending = build.sources.every((file) => file.endsWith(".c")) ? ".c" : ".cpp";
  const { own, wanted, unmet } = compilersFor(build, flags, request, ending === ".c");
  const hasReports = trial?.kept.includes(REPORTS);
  const macros = [...flags.written, ...(library && !hasReports ? [NO_REPORTS] : [])];

  // From there, `pathFor` can name every file without the name of the user's folder.
  const parent = IS_WINDOWS ? dirname(build.sources[0]) : undefined;
  const { body, inliner, read } = inTemporaryFolder((scratch) => {
    const first = library ? [`-I${scratch}`] : [];
    const more = [...first, ...flags.folders, ...macros];
    if (library) writeFileSync(join(scratch, basename(library.header)), library.text);
    const including = (name: string, paths: readonly string[]): string => {
      writeFileSync(
        join(scratch, name),
        paths.map((path) => `#include "${pathFor(scratch, path)}"\n`).join(""),
      );
      return join(scratch, name);
    };
    const forced = forcedIncludesOf(build.flags);
    const all = [...(forced.length > 0 ? [including("first.h", forced)] : []), ...build.sources];
    const top: Reading = { path: including(`all${ending}`, all), includes: new Map() };
    // An unknown judge may define ONLINE_JUDGE or not, and the file must build either way.
    const other =
      site === null ? [...own, own.includes("-DONLINE_JUDGE") ? "-U" : "-D", "ONLINE_JUDGE"] : own;
    const faults = [wanted, other].map((command) =>
      addReading(top, [...command, ...more], dirname(build.sources[0])),
    );
    if (!faults.includes(null)) throw new UsageError(`the preprocessor has failed:\n${faults[0]}`);
    const files = [...top.includes].sort(([a], [b]) => a - b).flatMap(([, { file }]) => file ?? []);
    const inliner = new Inliner(files, includeFoldersOf([...first, ...flags.folders]), request);
    const sources = build.sources.map(realPath);
    const headers = [...inliner.inlined].filter((path) => !sources.includes(path));
    const texts = files.map((file, at) => {
      const isSource = build.sources.includes(file.path);
      const start =
        file.path === build.sources[0] ? "" : sourceComment("//", basename(file.path), request);
      return (
        start +
        inliner.textOf(file) +
        (isSource && at < files.length - 1 ? endOfMacros(file.path, headers) : "")
      );
    });
    const body = joinSources(texts, (text) => {
      writeFileSync(top.path, text, "latin1");
      return captureNow([...own, ...more, "-fsyntax-only", "-w", top.path], scratch).stderr;
    });
    return { body, inliner, read: [...inliner.inlined].filter((path) => !isInside(scratch, path)) };
  }, parent);

  const code = codeOnly(body, COMMENT_OR_STRING);
  const siteFiles = Object.fromEntries(
    [...inliner.ofSite].map(([name, path]) => [posix.join(SITE_FOLDER, name), readFileSync(path)]),
  );
  const libraries = flags.judges.filter(
    (flag) =>
      flag.startsWith("-l") &&
      (trial || ending === ".c" || (site?.cpp.libraries.test(flag.slice(2)) ?? true)),
  );
  const [source, program] = [`Main${ending}`, programFile("main")];
  const defines = macros.map(directiveFor).join("");
  return {
    bytes: Buffer.from(asBytes(defines) + withVariablesSet(body, request.variables), "latin1"),
    read,
    written: flags.written,
    lost: [
      ...flags.lost.filter(
        (flag) => !/^-D(?!_GLIBCXX)/.test(flag) || hasWord(code, flag.slice(2).split("=")[0]),
      ),
      ...(library?.asksForReports ? [REPORTS] : []),
    ],
    changes: site === null ? [] : ["macros", "rounding"],
    copies: inliner.copies,
    alone: (bytes) => ({
      files: { ...siteFiles, [source]: bytes },
      build: [
        [
          ...wanted,
          ...STACK_FLAGS,
          ...(inliner.ofSite.size > 0 ? ["-idirafter", SITE_FOLDER] : []),
          "-o",
          program,
          source,
          ...libraries,
        ],
      ],
      command: [`./${program}`],
      program,
      unmet: [
        ...unmet,
        ...new Set(
          [...inliner.ofSite.keys()].map(
            (name) => `its version of ${libraryOf(name)} (here: yours)`,
          ),
        ),
      ],
    }),
  };
}
