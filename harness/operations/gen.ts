import { join } from "node:path";
import { seedFileName } from "../model/seeds.ts";
import { WrittenFiles } from "../store/written-files.ts";
import { sha256 } from "../system/files/hash.ts";
import { chooseSeeds } from "./choose-seeds.ts";
import { makeInputs } from "./make-inputs.ts";
import type { WorkspaceOptions } from "./workspace.ts";
import { inWorkspace } from "./workspace.ts";

export interface GenOptions extends WorkspaceOptions {
  seeds?: string;
  /** A folder to write the inputs to, as `0007.txt` and so on. */
  out?: string;
  /** Replace files there even if seedbed did not write them. */
  force?: boolean;
  /** Is told the seeds before any input is made. It may throw to refuse them. */
  onStart?(seeds: readonly string[]): void;
}

export interface GeneratedInput {
  seed: string;
  inputHash: string | null;
  /** With `out`, the file that was written. Without it, the input itself. */
  file?: string;
  data?: Buffer;
}

/** `seedbed gen`: makes the inputs of some seeds. */
export function gen(options: GenOptions = {}): Promise<GeneratedInput[]> {
  return inWorkspace(options, {}, async (workspace) => {
    const { seeds: spec, out, force, onStart } = workspace.options;
    const seeds = await chooseSeeds(workspace, spec);
    onStart?.(seeds);
    const written = new WrittenFiles(workspace.store, "input");
    const fileOf = (seed: string): string => join(out ?? "", seedFileName(seed));
    // Another's file is no obstacle if it has the same input. These come first, so that a refusal writes nothing.
    const taken =
      out === undefined || force ? [] : seeds.filter((seed) => written.isForeign(fileOf(seed)));
    for await (const { seed, data } of makeInputs(workspace, taken))
      written.check(fileOf(seed), force, sha256(data));
    const made: GeneratedInput[] = [];
    for await (const { seed, data, hash } of makeInputs(workspace, seeds)) {
      if (out !== undefined) written.write(fileOf(seed), data, force);
      made.push({
        seed,
        inputHash: hash,
        ...(out === undefined ? { data } : { file: fileOf(seed) }),
      });
    }
    return made;
  });
}
