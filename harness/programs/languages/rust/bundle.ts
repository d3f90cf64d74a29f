/** Joins the modules and library crates of a Rust solver. */

import { basename } from "node:path";
import { stringify } from "smol-toml";
import { isFile } from "../../../system/files/folders.ts";
import type { LoneProgram, SingleFile, Variables } from "../solver-code.ts";
import type { Edit } from "../source-text.ts";
import { applyEdits, codeOnly, hasWord, readSource, replacing } from "../source-text.ts";
import type { RustBuild } from "./build.ts";
import { MANIFEST } from "./cargo.ts";
import type { ModuleFile } from "./modules.ts";
import { COMMENT_OR_STRING, crateRoot, fileUsesOf } from "./modules.ts";

const MAX_DEPTH = 50;

function rawString(text: string): string {
  const hashes = "#".repeat(Math.max(0, ...(text.match(/"#*/g) ?? []).map(({ length }) => length)));
  return `r${hashes}"${text}"${hashes}`;
}

/** A file's text, with the files that it stands for in their places. */
function inlined(file: ModuleFile, depth = 0): string {
  const text = readSource(file.path);
  const uses = depth > MAX_DEPTH ? [] : fileUsesOf(file, text);
  const edits = uses.map((use): Edit => {
    if (use.kind === "include_str") return { ...use, text: rawString(readSource(use.file.path)) };
    const body = inlined(use.file, depth + 1).trimEnd();
    if (use.kind === "mod")
      return { ...use, text: `${use.head}${use.visibility}mod ${use.name} {\n${body}\n}` };
    const isItem =
      text[use.end] === ";" && /(^|\n)[ \t]*$/.test(text.slice(0, use.start).slice(-200));
    return { ...use, end: use.end + Number(isItem), text: `${body}\n` };
  });
  return applyEdits(text, edits);
}

/** The position after the bracket that closes the first one from `start` on. */
function endOfBrackets(code: string, start: number): number {
  let depth = 0;
  for (const { 0: bracket, index } of code.slice(start).matchAll(/[{}()[\]]/g)) {
    depth += "{([".includes(bracket) ? 1 : -1;
    if (depth === 0) return start + index + 1 + Number(bracket !== "}");
  }
  return code.length;
}

/** Makes each library crate's name the path of its module. `own` is the library that the text belongs to. */
function withModulePaths(text: string, libraries: readonly string[], own?: string): string {
  if (libraries.length === 0) return text;
  const code = codeOnly(text, COMMENT_OR_STRING);
  const names = libraries.join("|");
  const externs = new RegExp(String.raw`(#\[macro_use\]\s*)?extern\s+crate\s+(${names})\s*;`, "g");
  const starts = new RegExp(
    String.raw`(?<![\w:])(?:::)?(${names}${own ? "|crate" : ""})(?=\s*::|\s+as\b)`,
    "g",
  );
  return applyEdits(text, [
    ...[...code.matchAll(externs)].map((match) =>
      replacing(match, match[1] ? `use crate::${match[2]}::*;` : ""),
    ),
    ...[...code.matchAll(starts)].map((match) =>
      replacing(match, `crate::${match[1] === "crate" ? own : match[1]}`),
    ),
  ]);
}

/** A library as a module. Its exported macros, which would belong to the whole crate, are named from that module. */
function asModule(name: string, text: string): string {
  const code = codeOnly(text, COMMENT_OR_STRING);
  const modules = [...code.matchAll(/(\bpub\b(\([^)]*\))?\s*)?\bmod\s+(\w+)\s*(?=\{)/g)];
  const edits = modules
    .filter((match) => match[1] === undefined)
    .map((match) => replacing(match, `pub ${match[0]}`));
  let exports = "";
  for (const match of code.matchAll(
    /#\[macro_export[^\]]*\](?=\s*(?:#\[[^\]]*\]\s*)*macro_rules!\s*(\w+))/g,
  )) {
    const macro = match[1];
    const end = endOfBrackets(code, code.indexOf("macro_rules!", match.index));
    const around = modules.filter(
      ({ 0: head, index }) =>
        index < match.index && endOfBrackets(code, index + head.length) > end - 1,
    );
    edits.push(replacing(match, ""), {
      start: end,
      end,
      text: `\npub(crate) use ${macro} as exported_${macro};`,
    });
    exports += `pub(crate) use ${["self", ...around.map((each) => each[3])].join("::")}::exported_${macro} as ${macro};\n`;
  }
  return `\n#[allow(unused)]\npub mod ${name} {\n${applyEdits(text, edits).trimEnd()}\n${exports}}\n`;
}

function withVariablesSet(text: string, variables: Variables): string {
  const calls = Object.entries(variables).map(
    ([name, value]) => `std::env::set_var("${name}", ${rawString(value)});`,
  );
  const main = /^(pub )?fn main\s*\([^{]*\{/m.exec(codeOnly(text, COMMENT_OR_STRING));
  if (calls.length === 0 || main === null) return text;
  const at = main.index + main[0].length;
  return `${text.slice(0, at)}\n    #[allow(unused_unsafe)]\n    unsafe { ${calls.join(" ")} }${text.slice(at)}`;
}

function alone({ edition, dependencies, projectFiles }: RustBuild, text: string): LoneProgram {
  const used = Object.entries(dependencies).filter(([name]) =>
    hasWord(text, name.replaceAll("-", "_").replace(/_rs$/, "")),
  );
  const settings = Object.fromEntries(
    projectFiles.filter(isFile).map((path) => [basename(path), readSource(path)]),
  );
  if (used.length === 0) {
    const command = ["rustc", "-O", "--edition", edition, "-o", "main", "main.rs"];
    return {
      files: { ...settings, "main.rs": text },
      buildSteps: [{ command }],
      command: ["./main"],
      program: "main",
    };
  }
  const manifest = {
    package: { name: "main", version: "0.1.0", edition },
    dependencies: Object.fromEntries(used),
    workspace: {},
  };
  return {
    files: { ...settings, [MANIFEST]: stringify(manifest), "src/main.rs": text },
    buildSteps: [{ command: ["cargo", "build", "--release", "--target-dir", "target"] }],
    command: ["target/release/main"],
    program: "target/release/main",
  };
}

export function bundleRust(build: RustBuild, variables: Variables): SingleFile {
  const names = [...build.libraries.keys()];
  const main = withVariablesSet(withModulePaths(inlined(crateRoot(build.main)), names), variables);
  const modules = [...build.libraries].map(([name, root]) =>
    asModule(name, withModulePaths(inlined(crateRoot(root)), names, name)),
  );
  const text = main + modules.join("");
  const untried = build.features.map(
    (flag) =>
      `the build has ${flag}, but the judge does not, so other code runs there. --check tries that code.`,
  );
  const warnings = /\binclude_bytes!/.test(codeOnly(text, COMMENT_OR_STRING))
    ? ["the file of an `include_bytes!` is not inlined."]
    : [];
  return {
    bytes: Buffer.from(text),
    warnings,
    untried,
    alone: (whole) => alone(build, String(whole)),
  };
}
