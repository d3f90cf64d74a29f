import { join } from "node:path";
import { seedFileName } from "../model/seeds.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { WrittenFiles } from "../store/written-files.ts";
import { sha256 } from "../system/files/hash.ts";
import { makeInputs } from "../workspace/choose-inputs/make-inputs.ts";
import { chooseSeeds } from "../workspace/choose-inputs/seeds.ts";
import { inWorkspace } from "../workspace/open.ts";

export type GenOptions = OptionsOf<"gen">;

export interface GeneratedInput {
  seed: string;
  inputHash: string | null;
  /** With `out`, the file that was written. Without it, the input itself. */
  file?: string;
  data?: Buffer;
}

/** `seedbed gen`: makes the inputs of some seeds. */
export function gen(options: GenOptions = {}): Promise<GeneratedInput[]> {
  return inWorkspace(COMMANDS.gen, options, async (workspace) => {
    const { out, force, onStart } = workspace.options;
    const seeds = await chooseSeeds(workspace, workspace.given.seeds);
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
