/** What the page is told of a sweep or a tuning. Its words are the terminal's. */

import { formatParams } from "../model/solver-spec.ts";
import { direction } from "../statistics/scales.ts";
import type { SweepCell } from "../statistics/sweep-matrix.ts";
import { NONE } from "../views/format.ts";
import { cellText, sweepLegend, sweepMatrices } from "../views/sweep-table.ts";
import { boundWarning, describeEffect, describeGood } from "../views/tune-effects.ts";
import { splitAnswer } from "../views/tune-split.ts";
import { failureSentences, leaderRows, settingsOf, tuneAnswer } from "../views/tune-table.ts";
import { studyWarnings } from "../views/warnings.ts";
import type { StudyReview } from "../workspace/run-studies/review-study.ts";
import type { SweepData, TuningData } from "./data.ts";

const warningLines = (warnings: readonly string[]): string[] =>
  warnings.map((warning) => `Warning: ${warning}`);

function sweepData(found: StudyReview & { kind: "sweep" }): SweepData {
  const { study, complete, margin, runs, cells } = found;
  const signedValue = (cell: SweepCell | undefined): number | null =>
    cell?.value == null
      ? null
      : cell.value * direction(cell.scale, study.template.problem.objective);
  const matrices = sweepMatrices(study, cells).map(({ rows, ...rest }) => {
    const values = rows.flatMap((row) => row.cells.flatMap((cell) => signedValue(cell) ?? []));
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const shown = (cell: SweepCell | undefined): { text: string; merit: number | null } => {
      const value = signedValue(cell);
      return {
        text: cell ? cellText(cell) : NONE,
        merit: value === null ? null : (value - low) / (high - low || 1),
      };
    };
    return {
      ...rest,
      rows: rows.map((row) => ({ ...row, cells: row.cells.map(shown) })),
    };
  });
  const lines = cells.length === 0 ? [] : sweepLegend(study, cells, margin);
  return {
    kind: "sweep",
    complete,
    matrices,
    lines: [...lines, ...warningLines(studyWarnings(runs))],
  };
}

function tuningData({
  study,
  outcome,
  complete,
  runs,
}: StudyReview & { kind: "tune" }): TuningData {
  const { scale, confirmed } = outcome;
  const [effects, split] = complete ? [outcome.effects, outcome.split] : [[], null];
  const winner = complete && confirmed ? outcome.winner : null;
  const bound = boundWarning(study, effects);
  const [sentence, ...doubts] = tuneAnswer(study, outcome);
  return {
    kind: "tune",
    complete,
    scale,
    sentence,
    lines: [
      ...doubts,
      ...failureSentences(outcome),
      ...(split ? splitAnswer(split) : []),
      ...warningLines([...(bound ? [bound] : []), ...studyWarnings(runs)]),
    ],
    winner,
    defaults: Object.fromEntries(
      study.space.map(({ name }) => [name, study.template.params[name]]),
    ),
    leaders: leaderRows(study, outcome),
    candidates: settingsOf(study, outcome).map(({ params, gain, broke, isDefault }) => {
      const setting = formatParams(params);
      const isWinner = winner !== null && setting === formatParams(winner);
      return {
        setting,
        gain: broke ? null : gain,
        role: isDefault ? "defaults" : isWinner ? "winner" : null,
      };
    }),
    effects: effects.map((effect, axis) => {
      const dimension = study.space[axis];
      return {
        ...effect,
        isLog: "log" in dimension && dimension.log,
        isChoice: "choices" in dimension,
        caption: `Does ${effect.name} matter? ${describeEffect(effect, dimension)}. As good as the best: ${describeGood(effect, dimension)}.`,
      };
    }),
    splitCode: split?.code ?? null,
  };
}

export function studyDataOf(found: StudyReview): SweepData | TuningData {
  return found.kind === "sweep" ? sweepData(found) : tuningData(found);
}
