import { UsageError } from "../errors.ts";
import { JudgeError } from "../problems/contest.ts";
import { storedInput } from "../runs/stored-case.ts";
import type { Workspace } from "../runs/workspace.ts";
import type { CaseRecord, RunHeader } from "../store/format.ts";
import { type Payload, textOf } from "../store/payload.ts";
import type { CaseDetail } from "./data.ts";

/** Larger inputs and outputs are for `seedbed output`, not for a page. */
const MAX_TEXT_BYTES = 4 << 20;

const shown = (payload: Payload | null | undefined): string | null =>
  payload == null || payload.length > MAX_TEXT_BYTES ? null : textOf(payload);

/** One case's input, output and log; and its picture, which may mean running a visualiser. */
export async function detailOf(
  { store, local }: Workspace,
  header: RunHeader,
  record: CaseRecord,
  withPicture: boolean,
): Promise<CaseDetail> {
  const [output, log] = [record.output, record.log].map(
    (span) => span && store.data(header.id, span),
  );
  const detail: CaseDetail = {
    input: null,
    output: shown(output),
    log: shown(log) ?? "",
    trace: record.trace,
  };
  if (record.inputHash === null) return detail;
  try {
    const [lane] = local.lanes;
    const contest = await local.contests.get(header.problem);
    const input = await storedInput(store, contest, record, lane);
    detail.input = shown(input.data);
    if (withPicture && output) detail.picture = await contest.picture?.(input, output, lane);
  } catch (error) {
    // The tools may be gone by now; the page then says what it lacks.
    if (!(error instanceof JudgeError || error instanceof UsageError)) throw error;
  }
  return detail;
}
