/** Lets a config say `node main.ts`, although Node 20 cannot run TypeScript. */

import { resolve } from "node:path";
import { type BuildFailure, build } from "esbuild";
import { isFile } from "../../system/files/folders.ts";
import { buildError, FOR_NODE } from "./compile.ts";

/** A TypeScript program with all that it imports, as one JavaScript module; and the paths of those files. */
export async function compileProgram(
  path: string,
  folder: string,
): Promise<{ bytes: Buffer; inputs: string[] }> {
  const entry = resolve(folder, path);
  const { outputFiles, metafile } = await build({
    ...FOR_NODE,
    entryPoints: [entry],
    absWorkingDir: folder,
    banner: {
      js: `import { createRequire as __require } from "node:module"; const require = __require(import.meta.url);`,
    },
  }).catch((error: BuildFailure) => {
    throw buildError(error, folder);
  });
  const inputs = Object.keys(metafile.inputs).map((name) => resolve(folder, name));
  return { bytes: Buffer.from(outputFiles[0].contents), inputs: inputs.filter(isFile) };
}
