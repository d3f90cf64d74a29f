/** What the page is told of one case. */

import { stripVTControlCharacters } from "node:util";
import type { CaseRecord } from "../model/case.ts";
import { JudgeError, UsageError } from "../model/errors.ts";
import type { RunHeader } from "../model/run.ts";
import type { ProblemDefinition } from "../model/task.ts";
import type { OpenProblem } from "../problems/problem.ts";
import type { Input } from "../programs/attempt.ts";
import { type Payload, textOf } from "../system/files/payload.ts";
import {
  findPart,
  readTraces,
  storedInput,
  whyNoPart,
} from "../workspace/read-cases/stored-case.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { CaseDetail, PictureData } from "./data.ts";

/** Larger inputs and outputs are for `seedbed output`, not for a page. */
const MAX_TEXT_BYTES = 4 << 20;

const shown = (payload: Payload | null | undefined): string | null =>
  payload == null || payload.length > MAX_TEXT_BYTES ? null : textOf(payload);

/** A visualiser changes no score, so an old run uses the one that the config has now. */
function withTodaysVisualiser(
  { config }: Workspace,
  problem: ProblemDefinition,
): ProblemDefinition {
  if (problem.kind !== "external" || config.problem?.name !== problem.name) return problem;
  try {
    const today = config.problem.source();
    return today.kind === "external" ? { ...problem, vis: today.vis } : problem;
  } catch (error) {
    if (error instanceof UsageError) return problem;
    throw error;
  }
}

/** The contest's tools may be broken or gone by now. The result is then the reason. */
async function withInput<Result>(
  workspace: Workspace,
  header: RunHeader,
  record: CaseRecord,
  use: (input: Input, problem: OpenProblem) => Result | Promise<Result>,
): Promise<Result | { fault: string }> {
  const { store, local, slot } = workspace;
  try {
    const problem = await local.problems.get(withTodaysVisualiser(workspace, header.problem));
    return await use(await storedInput(store, problem, record, slot), problem);
  } catch (error) {
    if (!(error instanceof JudgeError || error instanceof UsageError)) throw error;
    return { fault: stripVTControlCharacters(error.message) };
  }
}

export async function detailOf(
  workspace: Workspace,
  header: RunHeader,
  record: CaseRecord,
): Promise<CaseDetail> {
  const { store } = workspace;
  const [output, log] = (["output", "log"] as const).map((part) =>
    findPart(store, header.id, record, part),
  );
  const input =
    record.inputHash === null
      ? null
      : await withInput(workspace, header, record, ({ data }) => shown(data));
  const detail: CaseDetail = {
    input: typeof input === "string" ? input : null,
    output: shown(output),
    log: stripVTControlCharacters(shown(log) ?? ""),
    trace: record.trace,
    traces: readTraces(store, header.id, record),
    hasFiles: record.files !== undefined,
  };
  if (detail.output === null)
    detail.noOutput =
      output === null
        ? whyNoPart(store, header, record, "output")
        : `the output is over 4 MB. To see it: \`seedbed output ${header.id} ${record.seed}\``;
  return detail;
}

/** This may run the contest's visualiser. */
export async function pictureOf(
  workspace: Workspace,
  header: RunHeader,
  record: CaseRecord,
): Promise<PictureData> {
  const output = findPart(workspace.store, header.id, record, "output");
  if (output === null || record.inputHash === null) return {};
  return withInput(workspace, header, record, async (input, problem) => ({
    html: await problem.picture?.(input, output, workspace.slot),
  }));
}
