/** The rows of Cases: one for each seed, filtered and sorted as the address says. */

import type { CaseRecord } from "../../../model/case.ts";
import { compareSeeds, isNumbered } from "../../../model/seeds.ts";
import type { Pair } from "../../../statistics/findings.ts";
import { figureNames, figureOf } from "../../../statistics/groups.ts";
import { order } from "../../../statistics/scores.ts";
import { parseWhere } from "../../../statistics/where.ts";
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
  const bySeed = runs.map(({ cases }) => new Map(cases.map((record) => [record.seed, record])));
  const places = new Map(pairs.map(({ cases }, at) => [cases[0].seed, at]));
  return [...new Set(bySeed.flatMap((own) => [...own.keys()]))].map((seed) => {
    const place = places.get(seed) ?? pairs.length;
    return { seed, cells: bySeed.map((own) => own.get(seed)), pair: pairs[place], place };
  });
}

export function ofKind({ query: { show, only }, runs }: Page, rows: readonly CaseRow[]): CaseRow[] {
  const hasFailure = ({ cells }: CaseRow): boolean =>
    cells.some(
      (cell, at) =>
        cell && cell.verdict !== "OK" && (only ?? runs[at].header.id) === runs[at].header.id,
    );
  return rows.filter((row) =>
    show === "failures" ? hasFailure(row) : show !== "losses" || (row.pair?.gain ?? 0) < 0,
  );
}

/** A row is kept if any run's case meets the condition. This throws if the condition cannot be read. */
export function matching({ query, runs }: Page, rows: CaseRow[]): CaseRow[] {
  const text = query.where?.trim() ?? "";
  if (text === "") return rows;
  const isOneSeed = isNumbered(text) || rows.some(({ seed }) => seed === text);
  const filter = parseWhere(isOneSeed ? `seed=${text}` : text, figureNames(runs));
  return rows.filter(({ cells }) => {
    const cases = cells.filter((cell) => cell !== undefined);
    return cases.some((record) => filter.test((name) => figureOf([record, ...cases], name)));
  });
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
