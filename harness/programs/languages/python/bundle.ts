/** Puts a Python solver's modules into its main script. They stay modules, so their names cannot clash. */

import { UsageError } from "../../../model/errors.ts";
import { sourceComment } from "../bundle-words.ts";
import type { BundleRequest, SingleFile } from "../single-file.ts";
import { codeOnly, inAscii, readCode } from "../source-text.ts";
import type { PythonSite } from "./alone.ts";
import { aloneBy, describePython } from "./alone.ts";
import type { FoundModule, PythonCall } from "./ask-python.ts";
import { findModules } from "./ask-python.ts";
import { COMMENT_OR_STRING } from "./imports.ts";
import { isLibrary, withUsedParts } from "./library.ts";

/** A module's code has the lines that it has in this file, so that tracebacks are right, and Numba can keep a cache. */
const IMPORTER = `class _SeedbedImporter:
    modules = {}

    def add(self, name, is_package, encoding, source):
        self.modules[name] = (is_package, "\\n" * (__import__("sys")._getframe(1).f_lineno - 1) + source.decode(encoding))

    def find_spec(self, name, path=None, target=None):
        if name in self.modules:
            from importlib.machinery import ModuleSpec
            return ModuleSpec(name, self, is_package=self.modules[name][0])

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        is_package, source = self.modules[module.__name__]
        module.__file__ = module.__name__.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        exec(compile(source, self.add.__code__.co_filename, "exec", dont_inherit=True), module.__dict__)


_seedbed = _SeedbedImporter()
__import__("sys").meta_path.insert(0, _seedbed)
`;

/** Python takes a file's encoding from a comment in its first two lines. */
const CODING_LINE = /^(?:#.*\n|\s*\n)?[ \t]*#.*?coding[:=][ \t]*([\w.-]+).*\n/;

/** A module as bytes that keep its lines. */
function quoted(bytes: string): string {
  const escaped = bytes
    .replace(/\\|'(?=''|'?$)/g, "\\$&")
    .replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
  return `b'''${escaped}'''`;
}

/** `files` are those of the whole program. */
function entryOf(
  { name, path, folders }: FoundModule,
  request: BundleRequest,
  files: string[],
): string {
  const whole = path === null ? "" : readCode(path);
  const text = isLibrary(whole)
    ? withUsedParts(
        whole,
        files.filter((file) => file !== path),
      )
    : whole;
  const encoding = CODING_LINE.exec(text)?.[1] ?? "utf-8";
  const words = [
    inAscii(JSON.stringify(name)),
    folders.length > 0 ? "True" : "False",
    `"${encoding}"`,
    quoted(text),
  ];
  return `${sourceComment("#", name, request)}_seedbed.add(${words.join(", ")})\n`;
}

/** The Python of the site that the solver is for. */
function pythonOf({ site }: BundleRequest, interpreter: string): PythonSite | null {
  if (site?.pypy && describePython(interpreter)?.startsWith("PyPy"))
    return { ...site.pypy, kind: "PyPy" };
  return site && { ...site.python, kind: "CPython" };
}

/** `flags` are the interpreter's, each with its value. */
export function bundlePython(
  call: PythonCall,
  flags: string[],
  request: BundleRequest,
): SingleFile {
  const { interpreter, main } = call;
  const { site, variables, opened } = request;
  const python = pythonOf(request, interpreter);
  const found = findModules(
    call,
    python?.packages,
    opened.filter((path) => path.endsWith(".py")),
    request.tooLarge ?? [],
  );
  if (typeof found === "string") throw new UsageError(`its imports cannot be found:\n${found}`);
  const lacking = Object.entries(found.lacking).map(([name, place]) => `${name} (${place})`);
  if (lacking.length > 0)
    throw new UsageError(
      `it imports ${lacking.join(", ")}, which is not plain Python, and so cannot be inlined${site === null ? "" : `; and ${site.title}'s ${python?.kind} does not have it`}`,
    );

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
  const read = [main, ...found.modules.flatMap(({ path }) => path ?? [])];
  const entries = found.modules.map((module) => entryOf(module, request, read));
  const table = entries.length === 0 ? "" : `${IMPORTER}${entries.join("")}\n`;
  const sizeOf = (copy: string): number =>
    entries.filter((_, at) => found.modules[at].name.split(".")[0] === copy).join("").length;
  const copies = Object.keys(found.copies).sort((a, b) => sizeOf(b) - sizeOf(a));
  return {
    bytes: Buffer.from(start + text.slice(0, at) + setter + table + text.slice(at), "latin1"),
    headerAt: start.length,
    read,
    written: [],
    lost: flags.filter((flag) => flag !== "-B" && flag !== python?.flags.join(" ")),
    changes: Object.keys(site?.variables ?? {}).length > 0 ? ["macros"] : [],
    copies: {
      inlined: copies.filter((name) => found.copies[name]),
      left: copies.filter((name) => !found.copies[name]),
    },
    warnings: found.computed.map(
      (place) =>
        `${place} makes the name of a module while it runs. Of those, only the ones that a run's cases have loaded are inlined.`,
    ),
    alone: (bytes) => aloneBy({ interpreter, flags }, python, found.packages, request, bytes),
  };
}
