import type { Metrics } from "../../contracts/index.ts";
import { JudgeError } from "../model/errors.ts";
import type { Command, Step } from "../model/task.ts";
import type { Input } from "../programs/attempt.ts";
import { dataLines } from "../programs/printed.ts";
import { placeStep } from "../programs/step-files.ts";
import { runTool } from "../programs/tool.ts";
import { MeasureCache } from "../store/measure-cache.ts";
import type { Store } from "../store/store.ts";
import { hashOfFile, sha256 } from "../system/files/hash.ts";
import type { JobSlot } from "../system/job-slot.ts";
import { withLastLines } from "../system/processes/ending.ts";
import { checkProgram } from "../system/processes/find-program.ts";
import { filesOfSteps } from "./judge-version.ts";
import { ToolFiles } from "./tool-files.ts";

/** Runs `[problem] measure` on inputs, once for each until the command or its files change. */
export class InputMeasurer {
  private readonly step: Step;
  private readonly root: string;
  private readonly files: ToolFiles;
  private readonly cache: MeasureCache;

  constructor(command: Command, root: string, store: Store) {
    checkProgram(command, root);
    this.step = { command, stdin: "{input}" };
    this.root = root;
    const version = sha256(
      JSON.stringify([command, filesOfSteps([this.step], root).map(hashOfFile)]),
    );
    this.files = new ToolFiles(root, store);
    this.cache = new MeasureCache(store, version, this.files.areCurrent);
  }

  /** The metrics of an input that was measured before. */
  known(seed: string, hash: string | null): Metrics | undefined {
    return this.cache.get(`${seed} ${hash}`);
  }

  /** Throws a `JudgeError` if the command fails, or prints no metric. */
  async measure({ seed, hash, data }: Input, slot: JobSlot): Promise<Metrics> {
    const known = this.known(seed, hash);
    if (known !== undefined) return known;
    const values = { seed, input: slot.copy(data, "measured-input") };
    const { stdout, stderr, fault, fileUse } = await runTool(
      slot,
      placeStep(this.step, this.root, values),
    );
    if (fault !== null) throw new JudgeError(`it ${fault}`);
    const metrics = dataLines(stderr, stdout);
    if (Object.keys(metrics).length === 0)
      throw new JudgeError(
        withLastLines(
          'it printed no line "[DATA] name = value"',
          stdout.length > 0 ? stdout : stderr,
        ),
      );
    this.cache.set(`${seed} ${hash}`, metrics, this.files.openedIn(fileUse, slot));
    return metrics;
  }
}
