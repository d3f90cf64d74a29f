import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseSeeds } from "../config/seeds.ts";
import { at, UsageError, withFile } from "../errors.ts";
import type { Lane } from "../execution/lane.ts";
import { type Contest, type Input, JudgeError } from "../problems/contest.ts";
import type { CaseRecord, Run } from "../store/format.ts";
import { sha256 } from "../store/objects.ts";
import { EMPTY, type Payload } from "../store/payload.ts";
import type { Store } from "../store/store.ts";

export function findCase({ header, cases, pending }: Run, spec: string): CaseRecord {
  const [seed, ...others] = at("seed", () => parseSeeds(spec));
  if (others.length > 0) throw new UsageError(`expected one seed; found "${spec}"`);
  const record = cases.find((candidate) => candidate.seed === seed);
  if (record !== undefined) return record;
  throw new UsageError(
    pending.includes(seed)
      ? `run ${header.id} has not finished seed ${seed}; go on with \`seedbed resume ${header.id}\``
      : `run ${header.id} has no seed ${seed}; its seeds are ${header.seeds.slice(0, 200)}`,
  );
}

/** What a case wrote, as it wrote it. */
export function readCase(store: Store, run: Run, seed: string, part: "output" | "log"): Payload {
  const record = findCase(run, seed);
  const span = record[part];
  const where = `seed ${record.seed} of run ${run.header.id}`;
  if (span === undefined) {
    if (part === "log") return EMPTY;
    throw new UsageError(
      `${where} has no output; ${record.verdict === "OK" ? "it was pruned, or the run was imported" : `its verdict is ${record.verdict}`}`,
    );
  }
  const payload = store.data(run.header.id, span);
  if (payload === null) throw new UsageError(`the ${part} of ${where} is no longer stored`);
  return payload;
}

/** The input that a case had: from the store, or made again and checked against its hash. */
export async function storedInput(
  store: Store,
  contest: Contest,
  { seed, inputHash }: CaseRecord,
  lane: Lane,
): Promise<Input> {
  if (inputHash !== null && store.objects.has(inputHash))
    return contest.adopt(seed, store.objects.get(inputHash), lane);
  const input = await contest.input(seed, lane);
  if (input.hash !== inputHash) throw new JudgeError("its input is not stored, and is now another");
  return input;
}

/** Writes a run's sources into a folder, and returns their names. */
export function restoreSources(store: Store, run: Run, folder: string, force = false): string[] {
  const { sources, id } = run.header;
  if (Object.keys(sources).length === 0) throw new UsageError(`run ${id} has no stored sources`);
  for (const [name, hash] of Object.entries(sources)) {
    const path = join(folder, name);
    if (force || !existsSync(path)) continue;
    if (sha256(withFile("read", path, () => readFileSync(path))) !== hash) {
      throw new UsageError(`${path} exists and differs; choose another folder, or add --force`);
    }
  }
  store.objects.restore(sources, folder);
  return Object.keys(sources);
}
