import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { JudgeError, withFile } from "../model/errors.ts";
import { fillAll, mentions, readsSeedsOnStdin } from "../model/placeholders.ts";
import type { Command } from "../model/task.ts";
import { globFiles, namedFiles } from "../programs/find-files.ts";
import { filesUsedBy } from "../programs/languages/index.ts";
import { withAbsolutePaths } from "../programs/step-files.ts";
import type { ToolRun } from "../programs/tool.ts";
import { runTool } from "../programs/tool.ts";
import { InputCache } from "../store/input-cache.ts";
import type { Store } from "../store/store.ts";
import { hashOfFile, sha256 } from "../system/files/hash.ts";
import type { Payload } from "../system/files/payload.ts";
import { bytesOf } from "../system/files/payload.ts";
import type { JobSlot } from "../system/job-slot.ts";
import { withLastLines } from "../system/processes/ending.ts";
import type { FileUse } from "../system/processes/watcher.ts";
import { asOnJudge, readInput } from "./input-files.ts";
import { ToolFiles } from "./tool-files.ts";

interface Generated {
  data: Buffer;
  fileUse?: FileUse;
}

/** The one input that an official generator has written in its empty folder. */
function inputWritten(folder: string, stderr: Payload): string {
  const written = globSync("**", { cwd: folder, ignore: ["seeds.txt"] });
  const inputs = written.filter((path) => /(^|\/)in[^/]*\/[^/]+$/.test(path));
  const name =
    [written, inputs].find(({ length }) => length === 1)?.[0] ??
    written.find((path) => path === "in/0000.txt");
  if (name !== undefined) return join(folder, name);
  const cause =
    "the generator wrote no in/0000.txt; for one that prints the input, write {seed} in place of {seeds}";
  throw new JudgeError(withLastLines(cause, stderr));
}

/** An official `gen` reads a list of seeds, and names its files by their lines in that list. */
async function generateFromList(
  command: Command,
  root: string,
  seed: string,
  slot: JobSlot,
): Promise<Generated> {
  const words = withAbsolutePaths(
    readsSeedsOnStdin(command) ? command.slice(0, -2) : command,
    root,
  );
  const runWith = async (subfolders: readonly string[]): Promise<ToolRun & { folder: string }> => {
    const folder = slot.emptyFolder();
    const seeds = join(folder, "seeds.txt");
    withFile("write", folder, () => {
      writeFileSync(seeds, `${seed}\n`);
      for (const name of subfolders) mkdirSync(join(folder, name), { recursive: true });
    });
    // AtCoder's oldest generators read the list on stdin, and ignore their arguments.
    return {
      ...(await runTool(slot, { command: fillAll(words, { seed, seeds }), folder, stdin: seeds })),
      folder,
    };
  };
  const lacksFolder = ({ fault }: ToolRun): boolean =>
    /No such file|NotFound|nonexistent/.test(fault ?? "");
  let run = await runWith([]);
  if (lacksFolder(run)) {
    // Entrants change it to write into folders that they have made by hand, and run it at the top or in tools/.
    const own = globSync(["*", "tools/*"], { cwd: root, onlyDirectories: true, deep: 2 });
    run = await runWith(["in", ...own, ...own.map((path) => basename(path))]);
  }
  const hint = lacksFolder(run)
    ? `\nIt runs in an empty folder. If it needs folders there, write: generate = ["sh", "-c", 'mkdir -p FOLDER && "$0" "$1"', "PATH/TO/gen", "{seeds}"]`
    : "";
  if (run.fault !== null) throw new JudgeError(`the generator ${run.fault}${hint}`);
  return { data: readInput(inputWritten(run.folder, run.stderr)), fileUse: run.fileUse };
}

async function generate(
  command: Command,
  root: string,
  seed: string,
  slot: JobSlot,
): Promise<Generated> {
  if (mentions(command, "seeds")) return generateFromList(command, root, seed, slot);
  const { stdout, fault, fileUse } = await runTool(slot, {
    command: fillAll(command, { seed }),
    folder: root,
    stdin: null,
  });
  if (fault !== null) throw new JudgeError(`the generator ${fault}`);
  if (stdout.length === 0) {
    throw new JudgeError(
      "the generator printed nothing; for one that fills in/, write {seeds} in place of {seed}",
    );
  }
  return { data: asOnJudge(bytesOf(stdout)), fileUse };
}

/**
 * An external generator, run once for each seed. The cache holds until the command changes, or a
 * file that it names or opens, or one of the problem's `sources`.
 */
export function cachedGenerator(
  command: Command,
  sources: string[],
  root: string,
  store: Store,
): (seed: string, slot: JobSlot) => Promise<Buffer> {
  const files = [
    ...namedFiles(command, root),
    ...globFiles(root, store.folder, sources),
    ...filesUsedBy({ command }, root),
  ];
  const cache = new InputCache(store, sha256(JSON.stringify([command, files.map(hashOfFile)])));
  const opened = new ToolFiles(root, store);
  return async (seed, slot) => {
    const cached = cache.get(seed, opened.areCurrent);
    if (cached !== null) return cached;
    const { data, fileUse } = await generate(command, root, seed, slot);
    cache.set(seed, data, opened.openedIn(fileUse, slot));
    return data;
  };
}
