/** Puts a Python solver's modules into its main script. They stay modules, so their names cannot clash. */

import { basename, dirname } from "node:path";
import { pathFrom } from "../../../system/files/folders.ts";
import type { SingleFile, Variables } from "../solver-code.ts";
import { codeOnly, inAscii, readCode } from "../source-text.ts";
import { COMMENT_OR_STRING } from "./imports.ts";

const IMPORTER = `class _SeedbedImporter:
    def find_spec(self, name, path=None, target=None):
        if name in _SEEDBED_MODULES:
            from importlib.machinery import ModuleSpec
            return ModuleSpec(name, self, is_package=_SEEDBED_MODULES[name][0].endswith("__init__.py"))

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        module.__file__, source = _SEEDBED_MODULES[module.__name__]
        exec(compile(source, module.__file__, "exec", dont_inherit=True), module.__dict__)


__import__("sys").meta_path.insert(0, _SeedbedImporter())
`;

/** Python takes a file's encoding from a comment in its first two lines. */
const CODING_LINE = /^(#.*\n|\s*\n)?[ \t]*#.*coding[:=].*\n/;

/** A module as bytes that keep its lines, so that Python reads it in its own encoding. */
function quoted(bytes: string): string {
  const escaped = bytes
    .replace(/\\|'(?=''|'?$)/g, "\\$&")
    .replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
  return `b'''${escaped}'''`;
}

function moduleTable(main: string, modules: readonly string[]): string {
  const entries = new Map<string, [file: string, text: string]>();
  for (const path of modules) {
    const file = pathFrom(dirname(main), path);
    const parts = file.replace(/(\/__init__)?\.py$/, "").split("/");
    // A folder is a package even without an `__init__.py`.
    for (let count = 1; count < parts.length; count++) {
      const above = parts.slice(0, count);
      if (!entries.has(above.join(".")))
        entries.set(above.join("."), [`${above.join("/")}/__init__.py`, ""]);
    }
    entries.set(parts.join("."), [file, readCode(path)]);
  }
  const lines = [...entries].map(
    ([name, [file, text]]) =>
      `    ${JSON.stringify(name)}: (${JSON.stringify(file)}, ${quoted(text)}),\n`,
  );
  return `_SEEDBED_MODULES = {\n${inAscii(lines.join(""))}}\n\n\n${IMPORTER}\n`;
}

export function bundlePython(
  interpreter: string,
  [main, ...modules]: readonly string[],
  variables: Variables,
): SingleFile {
  const whole = readCode(main).replace(/^#!(?!.*coding[:=]).*\n/, "");
  const start = CODING_LINE.exec(whole)?.[0] ?? "";
  const text = whole.slice(start.length);
  const code = codeOnly(text, COMMENT_OR_STRING);
  const future = [...code.matchAll(/^from __future__ import (\([^)]*\))?.*\n/gm)].at(-1);
  const at = future === undefined ? 0 : future.index + future[0].length;
  const setter =
    Object.keys(variables).length === 0
      ? ""
      : `__import__("os").environ.update(${inAscii(JSON.stringify(variables))})\n`;
  const table = modules.length === 0 ? "" : moduleTable(main, modules);
  const warnings = [main, ...modules].flatMap((file) => {
    const own = codeOnly(readCode(file), COMMENT_OR_STRING);
    return [
      /\bsys\.path\b|\bimport_module\(/.test(own) &&
        `${basename(file)} finds modules while it runs. Only those that it imports by name from its own folder are inlined.`,
      file !== main &&
        /\bcache\s*=\s*True/.test(own) &&
        `${basename(file)}: Numba's cache=True needs a real file. Take it out.`,
    ].filter((warning) => warning !== false);
  });
  return {
    bytes: Buffer.from(start + text.slice(0, at) + setter + table + text.slice(at), "latin1"),
    headerAt: start.length,
    warnings,
    alone: (bytes) => ({
      files: { "main.py": bytes },
      buildSteps: [],
      command: [interpreter, "main.py"],
      program: "main.py",
    }),
  };
}
