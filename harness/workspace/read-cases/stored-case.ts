import { join } from "node:path";
import type { Traces } from "../../../contracts/index.ts";
import type { CasePart, CaseRecord, Recording } from "../../model/case.ts";
import { RECORDED_PARTS } from "../../model/case.ts";
import { at, JudgeError, UsageError } from "../../model/errors.ts";
import type { Run, RunHeader } from "../../model/run.ts";
import { parseSeedList } from "../../model/seeds.ts";
import type { SolverFiles } from "../../model/solver-files.ts";
import { unseenInput } from "../../problems/input-files.ts";
import type { OpenProblem } from "../../problems/problem.ts";
import type { Input } from "../../programs/attempt.ts";
import { DATA_FILE } from "../../store/journal-reader.ts";
import { unpackFiles, unpackRecording, unpackTraces } from "../../store/packed-parts.ts";
import type { Store } from "../../store/store.ts";
import type { Payload } from "../../system/files/payload.ts";
import { bytesOf, EMPTY } from "../../system/files/payload.ts";
import type { JobSlot } from "../../system/job-slot.ts";

export function findCase({ header, cases, pending }: Run, spec: string): CaseRecord {
  const [seed, ...others] = at("seed", () => parseSeedList(spec));
  if (others.length > 0) throw new UsageError(`expected one seed; found "${spec}"`);
  const record = cases.find((candidate) => candidate.seed === seed);
  if (record !== undefined) return record;
  throw new UsageError(
    pending.includes(seed)
      ? `run ${header.id} has not finished seed ${seed}; go on with \`seedbed resume ${header.id}\``
      : `run ${header.id} has no seed ${seed}; its seeds are ${header.seeds.slice(0, 200)}`,
  );
}

function whyGone(store: Store, id: string, part: CasePart): string {
  return `the ${part} ${part.endsWith("s") ? "are" : "is"} gone: ${join(store.runFolder(id), DATA_FILE)} was deleted or damaged`;
}

/** Why `store.part` has no bytes for a case. */
export function whyNoPart(
  store: Store,
  { id, program }: RunHeader,
  record: CaseRecord,
  part: CasePart,
): string {
  if (record[part] !== undefined) return whyGone(store, id, part);
  if (program.kind === "imported") return `there is no ${part}: the run was imported`;
  return ["OK", "WA"].includes(record.verdict)
    ? `there is no ${part}: it was pruned`
    : `there is no ${part}: the verdict is ${record.verdict}`;
}

/** What a case wrote, exactly as it wrote it. */
export function readCase(store: Store, run: Run, seed: string, part: CasePart): Payload {
  const { id } = run.header;
  const record = findCase(run, seed);
  if (part === "log" && record.log === undefined) return EMPTY;
  const payload = store.part(id, record, part);
  if (payload !== null) return payload;
  throw new UsageError(
    `seed ${record.seed} of run ${id}: ${whyNoPart(store, run.header, record, part)}`,
  );
}

/** The same, but bytes that are gone give a warning and null. */
export function findPart(
  store: Store,
  id: string,
  record: CaseRecord,
  part: CasePart,
): Payload | null {
  const payload = store.part(id, record, part);
  if (payload === null && record[part] !== undefined)
    store.warn(`run ${id}: ${whyGone(store, id, part)}.`);
  return payload;
}

/** The parts of a case's recording that the run has kept. */
export function readRecording(store: Store, id: string, record: CaseRecord): Recording {
  const [readings, received] = RECORDED_PARTS.map((part) => findPart(store, id, record, part)).map(
    (payload) => (payload === null ? undefined : bytesOf(payload)),
  );
  return unpackRecording({ readings, received });
}

export function readTraces(store: Store, id: string, record: CaseRecord): Traces {
  const payload = findPart(store, id, record, "traces");
  return payload === null ? {} : unpackTraces(bytesOf(payload));
}

/** What the solver wrote into `SEEDBED_FILES`. */
export function readSolverFiles(store: Store, id: string, record: CaseRecord): SolverFiles {
  const payload = findPart(store, id, record, "files");
  return payload === null ? { kept: new Map(), leftOut: 0 } : unpackFiles(bytesOf(payload));
}

/** The input that a case had. If the store has lost it, it is made again and checked against its hash. */
export async function storedInput(
  store: Store,
  problem: OpenProblem,
  { seed, inputHash }: CaseRecord,
  slot: JobSlot,
): Promise<Input> {
  if (inputHash === null) return unseenInput(seed);
  const stored = store.objects.find(inputHash);
  if (stored !== null) return problem.inputFrom(seed, stored, slot);
  const input = await problem.input(seed, slot);
  if (input.hash === inputHash) return input;
  throw new JudgeError(
    `the input for seed ${seed} has changed since this run, and ${store.objects.describeLoss(inputHash)}`,
  );
}
