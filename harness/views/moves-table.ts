/** The kinds of move of a local search, side by side, from the metrics `move.NAME.tries` and so on. */

import type { MetricSummary } from "../statistics/metrics.ts";
import { formatMs, formatNumber, formatPercent, NONE } from "./format.ts";
import { paragraph, renderTable } from "./table.ts";

const FIGURES = ["tries", "accepted", "gain", "ms"];

/** The figures are means over the cases. */
interface MoveSummary {
  name: string;
  /** The names of the metrics that it is made from. */
  metrics: string[];
  tries: number;
  accepted: number;
  gain: number;
  ms: number;
}

export function movesIn(summaries: readonly MetricSummary[]): MoveSummary[] {
  const means = new Map(summaries.map(({ name, mean }) => [name, mean]));
  const names = summaries.flatMap(({ name }) => /^move\.(.+)\.tries$/.exec(name)?.[1] ?? []);
  return names.flatMap((name) => {
    const metrics = FIGURES.map((figure) => `move.${name}.${figure}`);
    const known = metrics.flatMap((metric) => means.get(metric) ?? []);
    const [tries, accepted, gain, ms] = known;
    return known.length < FIGURES.length ? [] : { name, metrics, tries, accepted, gain, ms };
  });
}

/** The move with the most gain for its time comes first. */
export function movesTable(moves: readonly MoveSummary[]): string {
  const rateOf = ({ gain, ms }: MoveSummary): number => (ms > 0 ? gain / ms : -Number.MAX_VALUE);
  const rounded = (value: number): string => formatNumber(Number(value.toPrecision(3)));
  const totalMs = moves.reduce((sum, { ms }) => sum + ms, 0);
  const rows = moves
    .toSorted((a, b) => rateOf(b) - rateOf(a))
    .map((move) => [
      move.name,
      formatNumber(Math.round(move.tries)),
      formatPercent(move.accepted / move.tries, 2),
      rounded(move.gain),
      formatMs(move.ms),
      formatPercent(move.ms / totalMs, 0),
      move.ms > 0 ? rounded(rateOf(move)) : NONE,
    ]);
  const titles = ["tries", "accepted", "gain", "time", "of all time", "gain per ms"];
  return (
    renderTable([{ title: "move", kind: "text" }, ...titles.map((title) => ({ title }))], rows) +
    paragraph("These are means for one case. Try less weight for a move with little gain per ms.")
  );
}
