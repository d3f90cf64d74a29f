/** Finds all that one call of rustc depends on. Cargo does this for itself. */

import { cpus } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Command } from "../../../model/task.ts";
import { capture, captureNow } from "../../../system/processes/capture.ts";
import type { BuildInputs, CacheableBuild } from "../solver-code.ts";
import { rustcFiles } from "./build.ts";

/** Flags that make rustc read no file which it does not list, and write none but the program. */
const PLAIN =
  /^( (-O|-g|-o \S+|\S+\.rs|--edition[= ]\d+|--cfg[= ]\S+|-[AWD] ?\S+|-C ?(opt-level|debuginfo|target-(cpu|feature)|overflow-checks|debug-assertions|codegen-units|panic|lto|strip)(=\S+)?))+$/;

async function inputsOf(command: Command, folder: string): Promise<BuildInputs | null> {
  const words = command.filter((word, at) => word !== "-o" && command[at - 1] !== "-o");
  const { ok, stdout } = await capture([...words, "--emit=dep-info=-"], folder);
  if (!ok || stdout.includes("# env-dep:")) return null;
  const own = [...stdout.matchAll(/^(.+):$/gm)].map(([, path]) =>
    resolve(folder, path.replaceAll("\\ ", " ")),
  );
  // With both `x.rs` and `x/mod.rs`, the build fails.
  const rivals = own.map((path) =>
    path.endsWith("/mod.rs") ? `${dirname(path)}.rs` : join(path.slice(0, -3), "mod.rs"),
  );
  return own.length === 0 ? null : { own, system: rivals };
}

export function cacheableBuild(command: Command, folder: string): CacheableBuild | null {
  const files = rustcFiles({ command, folder });
  const flags = command.slice(1).map((word) => ` ${word.replace(/\s/g, "_")}`);
  if (files === null || process.platform === "win32" || !PLAIN.test(flags.join(""))) return null;
  // rustup chooses the compiler by the folder, so its file says nothing about its version.
  const version = captureNow([command[0], "--version", "--verbose"], folder).stdout;
  return {
    conditions: [version, cpus()[0]?.model ?? ""],
    sources: [files.main],
    output: files.output,
    findInputs: () => inputsOf(command, folder),
  };
}
