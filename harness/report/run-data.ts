/** What the page is told of one run: its cases, the best scores on its seeds, and how it differs from the run before. */

import { stripVTControlCharacters } from "node:util";
import { resultOf } from "../model/case.ts";
import { judged } from "../model/counted-cases.ts";
import type { RunDigest } from "../model/digest.ts";
import type { Run } from "../model/run.ts";
import { inputMetricNames, solverMetricSummaries } from "../statistics/metrics.ts";
import { predecessor } from "../statistics/run-before.ts";
import type { Store } from "../store/store.ts";
import { wholeFile } from "../system/files/payload.ts";
import { changeDataOf } from "./change-data.ts";
import type { BestsData, ChangeData, RunData, RunEntry } from "./data.ts";
import { HISTORY_ROWS } from "./data.ts";
import type { Results } from "./results.ts";

const TRACED_CASES = 100;
const HASH_DIGITS = 10;
const SOURCE_BYTES = 256 << 10;

/** The run without the fields of its cases that no table or chart uses. */
function slim({ header, cases, pending }: Run): Run {
  const bare = cases.map((record) => {
    const {
      trace: _trace,
      tester: _tester,
      judge: _judge,
      metricNames: _names,
      inputHash,
      message,
      ...rest
    } = resultOf(record);
    return {
      ...rest,
      message: message && stripVTControlCharacters(message),
      inputHash: inputHash?.slice(0, HASH_DIGITS) ?? null,
    };
  });
  return { header, cases: bare, pending };
}

export function runDataOf(run: Run): RunData {
  const traces = judged(run)
    .slice(0, TRACED_CASES)
    .flatMap(({ seed, score, trace }) => (score !== null && trace?.length ? [[seed, trace]] : []));
  return {
    run: slim(run),
    traces: Object.fromEntries(traces),
    inputNames: inputMetricNames(run),
    solverMetrics: solverMetricSummaries(run),
  };
}

export async function bestsDataOf(results: Results, id: string): Promise<BestsData> {
  const header = results.header(id);
  const { history, entryOf } = await results.ofProblem(header.problem.name);
  const bests = results.bestsOf(header);
  const { inputs } = history.runs.find((run) => run.header.id === id) as RunDigest;
  const places = new Map([[id, 0]]);
  const seeds: BestsData["seeds"] = {};
  for (const input of inputs) {
    const seed = history.inputs.seeds[input];
    const best = bests.of({ seed, inputHash: history.inputs.hashes[input] });
    if (best === undefined) continue;
    const place = places.get(best.run) ?? places.size;
    places.set(best.run, place);
    seeds[seed] = best.rest ? [best.score, place, best.rest] : [best.score, place];
  }
  return { runs: [...places.keys()].map(entryOf), seeds };
}

/** By run, for one block of `runs`. The first run of a problem has none. */
export async function changesOf(
  results: Results,
  problem: string,
  runs: readonly RunEntry[],
  block: number,
): Promise<Record<string, ChangeData>> {
  const { history, winners, catalogue } = await results.ofProblem(problem);
  const { scale } = catalogue;
  const changes: Record<string, ChangeData> = {};
  let before: Run | undefined;
  for (const { id } of runs.slice(block * HISTORY_ROWS, (block + 1) * HISTORY_ROWS).reverse()) {
    const run = before?.header.id === id ? before : results.run(id);
    const from = winners?.get(id) ?? predecessor(history, id);
    if (from === undefined) continue;
    if (before?.header.id !== from) before = results.run(from);
    changes[id] = changeDataOf(before, run, { scale, bests: results.bestsOf(run.header) });
  }
  return changes;
}

/** Null if the file is too large, lost or not text. */
export function sourceOf({ objects, warn }: Store, hash: string): string | null {
  if (!/^[0-9a-f]{64}$/.test(hash) || wholeFile(objects.path(hash)).length > SOURCE_BYTES)
    return null;
  const bytes = objects.find(hash);
  if (bytes === null) warn(`${objects.describeLoss(hash)}, so that source file is left out.`);
  return bytes === null || bytes.includes(0) ? null : new TextDecoder().decode(bytes);
}
