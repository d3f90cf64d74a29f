import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fillAll, mentions } from "../config/placeholders.ts";
import { withFile } from "../errors.ts";
import type { Lane } from "../execution/lane.ts";
import { runTool } from "../execution/processes/tool.ts";
import { globFiles, namedFiles } from "../solvers/find-files.ts";
import { replaceFile } from "../store/atomic.ts";
import type { Command } from "../store/format.ts";
import { sha256 } from "../store/objects.ts";
import { bytesOf } from "../store/payload.ts";
import type { Store } from "../store/store.ts";
import { JudgeError } from "./contest.ts";
import { asOnJudge, readInput } from "./input-files.ts";
import { anchored, emptyFolder } from "./private-folder.ts";

async function generate(command: Command, root: string, seed: string, lane: Lane): Promise<Buffer> {
  // An official `gen` reads a list of seeds, and names its files by their lines in that list.
  const official = mentions(command, "seeds");
  const folder = official ? emptyFolder(lane) : root;
  const seeds = join(folder, "seeds.txt");
  if (official) withFile("write", seeds, () => writeFileSync(seeds, `${seed}\n`));
  const filled = fillAll(official ? anchored(command, root) : command, { seed, seeds });
  const { stdout, fault } = await runTool(lane, filled, folder);
  if (fault !== null) throw new JudgeError(`the generator ${fault}`);
  if (official) return readInput(join(folder, "in", "0000.txt"));
  if (stdout.length === 0) {
    throw new JudgeError(
      "the generator printed nothing; for one that fills in/, write {seeds} in place of {seed}",
    );
  }
  return asOnJudge(bytesOf(stdout));
}

/**
 * An external generator, run once for each seed. The cache holds until the command changes, or a
 * file that it names, or one of the problem's `sources`.
 */
export function cachedGenerator(
  command: Command,
  sources: string[],
  root: string,
  store: Store,
): (seed: string, lane: Lane) => Promise<Buffer> {
  const files = [...namedFiles(command, root), ...globFiles(root, store.folder, sources, [])];
  const version = sha256(
    JSON.stringify([command, files.map((path) => sha256(readFileSync(path)))]),
  );
  return async (seed, lane) => {
    const entry = join(store.folder, "inputs", version, seed);
    try {
      if (existsSync(entry)) return store.objects.get(readFileSync(entry, "utf8"));
    } catch {
      // A damaged entry is made again.
    }
    const data = await generate(command, root, seed, lane);
    replaceFile(entry, (temporary) => writeFileSync(temporary, sha256(data)));
    return data;
  };
}
