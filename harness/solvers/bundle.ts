import { join } from "node:path";
import { transform } from "esbuild";
import { UsageError } from "../errors.ts";
import { PACKAGE_ROOT } from "../package.ts";
import { chooseLimits, type LimitOptions } from "../runs/plan.ts";
import { inWorkspace, type PlaceOptions } from "../runs/workspace.ts";
import { compileModule } from "./compile.ts";
import type { Settings } from "./standalone.ts";

/** AtCoder's limit on a submission. */
const MAX_BYTES = 512 * 1024;

export interface BundleOptions extends PlaceOptions, Pick<LimitOptions, "timeLimitMs" | "steps"> {
  solver: string;
}

export interface Bundle extends Settings {
  code: string;
  /** The solver's own files, which the bundle must not be written over. */
  files: string[];
}

/** It has no `import` or `require` statement, so Node runs it as a module or as a script. */
function assemble(runtime: string, solver: string, settings: Settings): string {
  return `import("node:module").then(async ({ createRequire }) => {
    const settings = ${JSON.stringify(settings)};
    const load = (script) => new Promise((deliver, fail) =>
      script(createRequire(process.execPath), deliver).catch(fail));
    await (await load(${runtime}))(() => load(${solver}), settings);
  });`;
}

/** A solver as one file for a judge, with its parameters and time limit built in. */
export function bundle(options: BundleOptions): Promise<Bundle> {
  return inWorkspace(options, async (workspace) => {
    const { program, snapshot, params } = await (await workspace.catalogue()).prepare(
      options.solver,
    );
    if (program.kind !== "module") {
      throw new UsageError(
        `${options.solver} is a program; only a .ts or .js solver can be bundled`,
      );
    }
    const { timeMs, steps } = await chooseLimits(workspace, options);
    const settings = { params, timeMs, steps };
    const runtime = await compileModule(join(PACKAGE_ROOT, "dist/harness/solvers/standalone.js"));
    const source = assemble(runtime.code, String(snapshot.contents.get(program.code)), settings);
    let bytes = 0;
    for (const minify of [false, true]) {
      const { code } = await transform(source, { minify });
      bytes = Buffer.byteLength(code);
      if (bytes <= MAX_BYTES) return { code, files: snapshot.paths, ...settings };
    }
    throw new UsageError(
      `${options.solver} makes ${Math.ceil(bytes / 1024)} KiB even when minified; AtCoder takes 512 KiB`,
    );
  });
}
