/** The rows of Cases: one for each seed, filtered and sorted as the address says. */

import type { CaseRecord } from "../../../model/case.ts";
import { VERDICTS } from "../../../model/case.ts";
import { countedCase } from "../../../model/counted-cases.ts";
import { compareSeeds, isNumbered } from "../../../model/seeds.ts";
import { parseCaseFilter } from "../../../statistics/case-filter.ts";
import type { Pair } from "../../../statistics/findings.ts";
import { order } from "../../../statistics/scores.ts";
import type { Page } from "../page.ts";

export interface CaseRow {
  seed: string;
  /** By run. */
  cells: (CaseRecord | undefined)[];
  /** The chosen run against the baseline, and the place of that among the losses. */
  pair: Pair | undefined;
  place: number;
}

export function rowsOf({ runs }: Page, pairs: readonly Pair[]): CaseRow[] {
  const bySeed = runs.map(
    ({ cases, header }) =>
      new Map(cases.map((record) => [record.seed, countedCase(record, header.problem)])),
  );
  const places = new Map(pairs.map(({ cases }, at) => [cases[0].seed, at]));
  return [...new Set(bySeed.flatMap((own) => [...own.keys()]))].map((seed) => {
    const place = places.get(seed) ?? pairs.length;
    return { seed, cells: bySeed.map((own) => own.get(seed)), pair: pairs[place], place };
  });
}

/** `show` is "failures", "losses" or nothing. With `only`, the failures are those of the run in that column. */
export function ofKind(
  rows: readonly CaseRow[],
  show: string | undefined,
  only?: number,
): CaseRow[] {
  const hasFailure = ({ cells }: CaseRow): boolean =>
    cells.some((cell, at) => cell && cell.verdict !== "OK" && (only ?? at) === at);
  return rows.filter((row) =>
    show === "failures" ? hasFailure(row) : show !== "losses" || (row.pair?.gain ?? 0) < 0,
  );
}

/** A row is kept if any run's case meets the condition. This throws if the condition cannot be read. */
export function matching({ query, runs }: Page, rows: CaseRow[]): CaseRow[] {
  const text = query.where?.trim() ?? "";
  if (text === "") return rows;
  const isOneSeed = isNumbered(text) || rows.some(({ seed }) => seed === text);
  const isVerdict = VERDICTS.some((verdict) => verdict === text.toUpperCase());
  const isKept = parseCaseFilter(
    isOneSeed ? `seed=${text}` : isVerdict ? `verdict=${text}` : text,
    runs,
  );
  return rows.filter(({ cells }) => {
    const cases = cells.filter((cell) => cell !== undefined);
    return cases.some((record) => isKept(record, cases));
  });
}

/** "seed", "loss", or the id of a shown run. */
export function sortKeyOf(page: Page): string {
  const { sort } = page.query;
  return sort === "loss" ? sort : (page.find(sort)?.header.id ?? "seed");
}

export function sorted({ query, runs }: Page, rows: readonly CaseRow[]): CaseRow[] {
  const column = runs.findIndex(({ header }) => header.id === query.sort);
  const compare = (a: CaseRow, b: CaseRow): number => {
    if (column >= 0)
      return order("max", a.cells[column]?.score ?? null, b.cells[column]?.score ?? null);
    return query.sort === "loss" ? a.place - b.place : compareSeeds(a.seed, b.seed);
  };
  return rows.toSorted((a, b) => (query.down === undefined ? compare(a, b) : compare(b, a)));
}
