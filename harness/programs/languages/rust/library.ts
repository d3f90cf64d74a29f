/** seedbed's own Rust library. A solver has a copy of it, as the module `seedbed`. */

import { dirname, join } from "node:path";
import { isInside } from "../../../system/files/folders.ts";
import { PACKAGE_ROOT } from "../../../system/package.ts";
import { codeOnly, readSource } from "../source-text.ts";
import { COMMENT_OR_STRING } from "./modules.ts";

export const RUST_LIBRARY: string = join(PACKAGE_ROOT, "solvers", "rust");

export const isLibraryRoot = (text: string): boolean =>
  text.startsWith("//! seedbed's search library for Rust.");

/** Those of a program's files that are in a copy of the library. */
export function libraryFilesIn(files: readonly string[]): string[] {
  const roots = files.filter((path) => isLibraryRoot(readSource(path)));
  return files.filter((path) => roots.some((root) => isInside(dirname(root), path)));
}

/** It reads the clock when the program starts, so a bundle without it would get other readings. */
const ALWAYS_USED = "deadline";
const MODULE = /^mod (\w+);\n/gm;
const EXPORT = /^pub use self::(\w+)::([^;]+);\n/gm;
const PATH = /\bseedbed\s*(::\s*(?:\{[^}]*\}|\w+|\*)|as\b)/g;

const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? [];
const codeOf = (path: string): string => codeOnly(readSource(path), COMMENT_OR_STRING);

/** The names that follow `seedbed::`. After a `*` or another name for the module, any word may be one. */
function namesUsedIn(code: string): Set<string> {
  const paths = [...code.matchAll(PATH)].map(([, path]) => path).join(" ");
  return new Set(wordsOf(/\*|\bas\b/.test(paths) ? code : paths));
}

/** The library's root for a bundle: with no reports, and only the parts that the program's other `files` use. */
export function withUsedParts(text: string, root: string, files: readonly string[]): string {
  const folder = dirname(root);
  const names = namesUsedIn(
    files
      .filter((file) => !isInside(folder, file))
      .map(codeOf)
      .join("\n"),
  );
  const named = [...text.matchAll(EXPORT)]
    .filter(([, , exported]) => wordsOf(exported).some((name) => names.has(name)))
    .map(([, part]) => part);
  const used = new Set([ALWAYS_USED, ...named]);
  for (const part of used)
    for (const [, other] of codeOf(join(folder, `${part}.rs`)).matchAll(/\bsuper::(\w+)::/g))
      used.add(other);
  const ifUsed = (line: string, part: string): string => (used.has(part) ? line : "");
  return text
    .replace(MODULE, ifUsed)
    .replace(EXPORT, ifUsed)
    .replace("const REPORTS: bool = true;", "const REPORTS: bool = false;");
}
