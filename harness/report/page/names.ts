/** A run is its number and its note, and it has one colour. */

import { groupBy } from "../../statistics/scores.ts";
import { formatDate, formatFailures, formatNumber } from "../../views/format.ts";
import type { RunEntry, StudyEntry } from "../data.ts";

/** Steps of this angle keep any few runs in a row far apart in hue, and never give one hue twice. */
const GOLDEN_ANGLE = 137.508;
const FIRST_HUE = 112;
/** Hues come near again after 8, 13 and 21 runs, so the lightness has a cycle of its own. */
const LIGHTNESS = [0.62, 0.74, 0.52, 0.68, 0.57];

export function colourOf({ number }: RunEntry): string {
  const hue = (FIRST_HUE + number * GOLDEN_ANGLE) % 360;
  return `oklch(${LIGHTNESS[number % LIGHTNESS.length]} 0.15 ${hue.toFixed(1)})`;
}

export const timeOf = ({ createdAt }: { createdAt: string }): string =>
  formatDate(createdAt).slice("2000-".length);

/** The mean; or the failures, where they leave it without one. */
export function scoreOf({ mean, failures }: RunEntry): string {
  return mean === null ? formatFailures(failures).join(", ") || "no score" : formatNumber(mean);
}

/** The solver's name that most runs have, if there is one. It says nothing beside a note. */
export function usualLabelOf(runs: readonly RunEntry[]): string | undefined {
  return [...groupBy(runs, ({ label }) => label)].find(
    ([, own]) => 2 * own.length > runs.length,
  )?.[0];
}

export const studyTitleOf = ({ kind, label, note }: StudyEntry): string =>
  `${kind === "sweep" ? "Sweep" : "Tuning"} of ${label}${note ? `: ${note}` : ""}`;

export function titleOf({ label, note }: RunEntry, usualLabel: string | undefined): string {
  if (!note) return label;
  return label === usualLabel ? note : `${note} [${label}]`;
}
