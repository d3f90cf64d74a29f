/** Makes what all test files share, once. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { CLI } from "./places.ts";

const importsByRequire = {
  name: "imports-by-require",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      kind === "require-call" ? { path, external: true } : { path, namespace: "outside" },
    );
    bundler.onLoad({ filter: /./, namespace: "outside" }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

/** The built command line as the text of a function, which can be called more than once. */
async function commandAsFunction() {
  const { outputFiles } = await build({
    entryPoints: [CLI],
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
    define: { "import.meta.url": JSON.stringify(pathToFileURL(CLI).href) },
    plugins: [importsByRequire],
    logLevel: "error",
  });
  return `async (require) => { "use strict"; ${outputFiles[0].text.replace(/^#!.*/, "")}\n}`;
}

export default async function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "seedbed-tests-"));
  const script = join(folder, "command.js");
  writeFileSync(script, await commandAsFunction());
  provide("sharedFolder", folder);
  provide("commandScript", script);
  return () => rmSync(folder, { recursive: true, force: true });
}
