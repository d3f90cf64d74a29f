import { realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { UsageError, withFile } from "../../model/errors.ts";
import { PACKAGE_ROOT } from "../../system/package.ts";

/** A module with all that it imports, as one script. */
export interface Compiled {
  /** An expression: `async (require, deliver)`, which runs the module and delivers its exports. */
  code: string;
  map: string;
  /** The module's own files. */
  paths: string[];
}

/** From the package `seedbed`, a module can import only the contracts. */
const PACKAGE = "seedbed";
const LIBRARY = "seedbed/search";
const MAX_ERRORS = 5;

/** `seedbed/search` is always this seedbed's, and Node's modules come through `require`. */
const libraryResolver: Plugin = {
  name: "seedbed",
  setup(context) {
    context.onResolve({ filter: /^[^.]/ }, ({ path, namespace }) => {
      if (path === LIBRARY) return { path: join(PACKAGE_ROOT, "solvers", "search", "index.ts") };
      if (path === PACKAGE) return { path: join(PACKAGE_ROOT, "contracts", "index.ts") };
      if (!isBuiltin(path)) return undefined;
      return namespace === "built-in" ? { path, external: true } : { path, namespace: "built-in" };
    });
    context.onLoad({ filter: /./, namespace: "built-in" }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

/** How esbuild makes one script of the user's code, in memory. */
export const FOR_NODE: BuildOptions & { write: false; metafile: true } = {
  write: false,
  metafile: true,
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "silent",
  plugins: [libraryResolver],
};

/** The files that the entry reaches without going into a package. */
function ownFiles({ inputs }: Metafile, folder: string): string[] {
  const packageDepth = (path: string): number =>
    resolve(folder, path).split(`${sep}node_modules${sep}`).length;
  const entry = inputs["<stdin>"].imports[0].path;
  const found = new Set([entry]);
  for (const file of found) {
    for (const { path, original, external } of inputs[file].imports) {
      const foreign =
        external || original === LIBRARY || original === PACKAGE || isBuiltin(original ?? path);
      const local = original?.startsWith(".") || packageDepth(path) === 1;
      if (!foreign && local && path in inputs) found.add(path);
    }
  }
  return [...found].map((path) => resolve(folder, path));
}

/** What esbuild has thrown, with the places in the user's files. */
export function buildError(failure: BuildFailure, folder: string): Error {
  const { errors } = failure;
  if (!Array.isArray(errors)) return failure;
  const lines = errors.slice(0, MAX_ERRORS).map(({ location, text }) => {
    if (location === null || location.file === "<stdin>") return text;
    const file = relative(".", resolve(folder, location.file));
    return `${file}:${location.line}:${location.column + 1}: ${text}`;
  });
  return new UsageError(lines.join("\n"));
}

/** Compiles a `.ts` or `.js` module. Types are removed, not checked. */
export async function compileModule(path: string): Promise<Compiled> {
  const entry = withFile("read", relative(".", path), () => realpathSync(path));
  const folder = dirname(entry);
  const result = await build({
    ...FOR_NODE,
    stdin: {
      contents: `import * as all from ${JSON.stringify(entry)};\n__deliver(all.default ?? all);`,
      resolveDir: folder,
    },
    absWorkingDir: folder,
    outfile: "script.js",
    sourcemap: "external",
    sourcesContent: false,
    nodePaths: [join(PACKAGE_ROOT, "node_modules"), dirname(PACKAGE_ROOT)],
    // Class fields are set by constructors alone, so that V8 sees one type in each.
    tsconfigRaw: entry.startsWith(PACKAGE_ROOT + sep)
      ? { compilerOptions: { useDefineForClassFields: false } }
      : undefined,
    supported: { "import-meta": false },
    define: {
      "import.meta.url": JSON.stringify(pathToFileURL(entry).href),
      "import.meta.dirname": JSON.stringify(folder),
      __dirname: JSON.stringify(folder),
    },
    banner: { js: '(async function (require, __deliver) { "use strict";' },
    footer: { js: "})" },
  }).catch((error: BuildFailure) => {
    throw buildError(error, folder);
  });
  const text = (ending: string): string =>
    result.outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
  return {
    code: text(".js"),
    map: text(".map"),
    paths: ownFiles(result.metafile, folder),
  };
}
