import type { CaseRecord } from "../model/case.ts";
import type { Run } from "../model/run.ts";
import { figureNames, figureOf } from "./groups.ts";
import { parseWhere } from "./where.ts";

/**
 * A condition on finished cases, which can also name `score` and `verdict`. A metric that a case lacks is
 * taken from the `others` of its seed.
 */
export function parseCaseFilter(
  text: string,
  runs: readonly Run[],
): (record: CaseRecord, others?: readonly CaseRecord[]) => boolean {
  const filter = parseWhere(text, [...new Set([...figureNames(runs), "score", "verdict"])]);
  return (record, others = []) =>
    filter.test((name) =>
      name === "score" || name === "verdict"
        ? (record[name] ?? undefined)
        : figureOf([record, ...others], name),
    );
}
