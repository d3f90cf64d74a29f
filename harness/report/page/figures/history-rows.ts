/** The rows of History. Its chart and its list both draw these. */

import type { Scale } from "../../../model/scale.ts";
import type { Catalogue, RunEntry } from "../../data.ts";
import { HISTORY_ROWS, isReal } from "../../data.ts";

export interface HistoryRow {
  entry: RunEntry;
  /** Null if it cannot be compared with the others. */
  rating: number | null;
}

/** Oldest first. Only the runs with the limit of the chosen one, or else the usual limit, have a rating. */
export function historyRows(
  { runs, usualLimit }: Catalogue,
  chosen: RunEntry | undefined,
): { rows: HistoryRow[]; scale: Scale; limit: string | null } {
  const limit = chosen?.marks.length === 0 ? chosen.limit : usualLimit;
  const scale = runs.findLast((run) => isReal(run, limit))?.rating?.scale ?? "relative";
  const rows = runs.map((entry) => ({
    entry,
    rating: isReal(entry, limit) && entry.rating?.scale === scale ? entry.rating.value : null,
  }));
  return { rows, scale, limit };
}

/**
 * The places of the rows on the chosen run's page, from `start` up to but without `end`. Pages are counted
 * from the `pinned` run, which was the newest. So a new run joins the first page, and pushes no row off it.
 */
export function historyPage(
  count: number,
  pinned: number,
  chosen: number,
): { start: number; end: number } {
  const page = Math.floor(Math.max(0, pinned - chosen) / HISTORY_ROWS);
  const end = pinned + 1 - page * HISTORY_ROWS;
  return { start: Math.max(0, end - HISTORY_ROWS), end: page === 0 ? count : end };
}
