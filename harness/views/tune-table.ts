import { join as quote } from "shlex";
import type { Params } from "../../contracts/index.ts";
import { literal } from "../model/literal.ts";
import { formatParams, formatSolverSpec, specNameOf } from "../model/solver-spec.ts";
import type { TuneStudy } from "../model/study.ts";
import { realsOf } from "../model/study.ts";
import { direction } from "../statistics/scales.ts";
import { groupBy, sum } from "../statistics/scores.ts";
import type { CaseFailure } from "../tuning/confirmation.ts";
import type { Gain } from "../tuning/gains.ts";
import type { TuneOutcome } from "../tuning/outcome.ts";
import { formatDiff, formatInterval } from "./comparison.ts";
import { lineFor } from "./conclusion.ts";
import { NONE, plain, plural } from "./format.ts";
import { DOUBTS } from "./scale.ts";
import { type Column, paragraph, renderTable } from "./table.ts";
import { renderEffects } from "./tune-effects.ts";
import { renderSplit } from "./tune-split.ts";

const MAX_SEEDS = 10;
const COLUMNS: Column[] = [
  { title: "run", kind: "name" },
  { title: "setting", kind: "text" },
  { title: "seeds" },
  { title: "gain" },
  { title: "95% interval" },
];

/** Such as "9 TLE (first on seed 3), 1 RE (seed 25)". */
function describeFailures(failures: readonly CaseFailure[]): string {
  return [...groupBy(failures, ({ verdict }) => verdict)]
    .map(
      ([verdict, own]) =>
        `${own.length} ${verdict} (${own.length > 1 ? "first on " : ""}seed ${own[0].seed})`,
    )
    .join(", ");
}

/** What came of a tuning in one line, and what to do if that is not to take the winner. */
export function tuneAnswer(
  { id, complete, winner: winnerIndex }: TuneStudy,
  { winner, isDefault, confirmation, confirmed, newFailures }: TuneOutcome,
): string[] {
  if (!complete) return ["The tuning is not finished, and its leader is not confirmed."];
  if (winner === null && winnerIndex !== null)
    return ["The winner's runs were deleted, so its values are not known."];
  if (winner === null)
    return [
      "Every candidate failed a case or was truncated. Narrow the space, or raise the limits.",
    ];
  if (isDefault) return ["No better setting than the defaults was found. Keep them."];
  if (confirmation === null)
    return [`A run of the confirmation was deleted. To run it again: seedbed resume ${id}`];
  const { conclusion, doubt } = confirmation;
  const failed = `failed on ${plural(newFailures.length, "fresh seed")}: ${describeFailures(newFailures)}`;
  if (!confirmed && newFailures.length > 0)
    return ["The leader is not safe. Keep the defaults.", `It ${failed}.`];
  const line = lineFor(confirmed ? "the winner" : "the leader", "the defaults", confirmation);
  if (confirmed) return newFailures.length > 0 ? [line, `It ${failed}.`] : [line];
  if (doubt !== undefined) return [line, DOUBTS[doubt]];
  const more = conclusion === "worse" ? "" : ` A larger --budget with --from ${id} may decide it.`;
  return [line, `Keep the defaults.${more}`];
}

/** What was said about failures in the search, one sentence each. */
export function failureSentences({ candidates, badSeeds }: TuneOutcome): string[] {
  const dropped = candidates.filter(({ broke }) => broke);
  const stray = candidates.flatMap(({ broke, failures }) => (broke ? [] : failures));
  const named = badSeeds
    .slice(0, MAX_SEEDS)
    .map(({ seed, verdict }) => `seed ${seed} (${verdict})`);
  return [
    badSeeds.length > 0 &&
      `Every setting failed on ${named.join(", ")}${badSeeds.length > MAX_SEEDS ? `, and ${badSeeds.length - MAX_SEEDS} more` : ""}. Fix that in the solver.`,
    dropped.length > 0 &&
      `${plural(dropped.length, "candidate")} ${dropped.length === 1 ? "was" : "were"} dropped: ${describeFailures(dropped.map(({ failures }) => failures[0]))}. To see one: seedbed show ${dropped[0].run}`,
    stray.length > 0 &&
      `These failures do not depend on the setting, and were left out: ${describeFailures(stray)}.`,
  ].filter((sentence) => sentence !== false);
}

/** How to use a confirmed winner. `verbose` adds its forms for a config and for source code. */
function howToUse(
  study: TuneStudy,
  { constants }: TuneOutcome,
  winner: Params,
  verbose: boolean,
): string[] {
  const { id, template, given } = study;
  const { program } = template;
  const reals = realsOf(study);
  const marked =
    (program.kind === "command" && program.constants?.marked.map(({ name }) => name)) || [];
  const ways = [
    `To run it:      seedbed run ${quote([formatSolverSpec(specNameOf(template), { ...given, ...winner })])}`,
    `To write it in: seedbed resume ${id} --apply`,
  ];
  if (!verbose || Object.keys(winner).every((name) => marked.includes(name))) return ways;
  const { language, lines } = constants;
  const params = Object.entries({
    ...(program.kind === "module" ? given : template.params),
    ...winner,
  });
  const toml = params
    .filter(([name]) => !marked.includes(name))
    .map(
      ([name, value]) =>
        `${/^[\w-]+$/.test(name) ? name : JSON.stringify(name)} = ${literal(value, reals.includes(name))}`,
    );
  return [
    ...ways,
    "In the config, under [solvers.NAME]:",
    `  params = { ${toml.join(", ")} }`,
    `As constants (${language}):`,
    ...lines.map((line) => `  ${line}`),
  ];
}

/** The winner's gain is that of the confirmation, since it may have won by luck in the search. */
function confirmedGain(
  { template }: TuneStudy,
  { confirmation, scale }: TuneOutcome,
): (Gain & { run: string; seeds: number }) | null {
  if (confirmation?.scale !== scale) return null;
  const { run, pairs, meanDiff, ci } = confirmation;
  const sign = direction(scale, template.problem.objective);
  return { run, seeds: pairs, gain: sign * meanDiff, ci: sign > 0 ? ci : [-ci[1], -ci[0]] };
}

/** Each setting once, with the gain that is reported for it, in the order in which they were first tried. */
export function settingsOf(study: TuneStudy, outcome: TuneOutcome): TuneOutcome["candidates"] {
  const { candidates, winner } = outcome;
  return [...groupBy(candidates, ({ params }) => formatParams(params))].map(([setting, own]) => {
    const last = own[own.length - 1];
    const isConfirming = winner !== null && setting === formatParams(winner) && !last.isDefault;
    return isConfirming ? { ...last, ...confirmedGain(study, outcome) } : last;
  });
}

/** The winner, the other settings of the last round, and the defaults: the run, its setting, its seeds, its gain and the interval. */
export function leaderRows(study: TuneStudy, outcome: TuneOutcome): string[][] {
  const { winner, confirmed, scale } = outcome;
  const title = study.complete && (confirmed || outcome.isDefault) ? "winner" : "leader";
  const isWinner = ({ params }: { params: Params }): boolean =>
    winner !== null && formatParams(params) === formatParams(winner);
  const settings = settingsOf(study, outcome);
  const others = settings.filter(
    (each) => each.isFinal && !each.isDefault && !isWinner(each) && outcome.split === null,
  );
  const shown = new Set([
    ...settings.filter(isWinner),
    ...others.sort((a, b) => Number(a.broke) - Number(b.broke) || (b.gain ?? 0) - (a.gain ?? 0)),
    ...settings.filter(({ isDefault }) => isDefault),
  ]);
  return [...shown].map((each) => [
    each.run,
    `${formatParams(each.params)}${each.isDefault ? " (defaults)" : ""}${isWinner(each) ? ` (${title})` : ""}`.trim(),
    String(each.seeds),
    each.broke ? "dropped" : each.gain === null ? NONE : formatDiff(each.gain, scale),
    each.broke || each.ci === null ? NONE : formatInterval(each.ci, scale),
  ]);
}

/** `isApplied` leaves out how to use the winner. */
export function renderTuning(
  study: TuneStudy,
  outcome: TuneOutcome,
  { isApplied = false, verbose = false },
): string {
  const { candidates, winner, confirmed, effects, split } = outcome;
  const settings = new Set(candidates.map(({ params }) => formatParams(params)));
  const { label, problem } = study.template;
  const effort = `${plural(settings.size, "candidate")} in ${plural(sum(candidates.map(({ seeds }) => seeds)), "case")}`;
  const title = [
    `tuning ${study.id} of ${label}`,
    problem.name,
    effort,
    ...(study.from === undefined ? [] : [`from ${study.from}`]),
  ].join(" · ");
  const [answer, ...doubts] = tuneAnswer(study, outcome);
  const ways =
    confirmed && winner !== null && !isApplied ? howToUse(study, outcome, winner, verbose) : [];
  const hasEffects = effects.length > 0 && study.complete;
  return [
    plain([answer, ...[...doubts, ...ways].map((line) => `  ${line}`), ""].join("\n")),
    paragraph(title, ...failureSentences(outcome)),
    hasEffects && renderEffects(study, effects),
    (verbose || !hasEffects) && renderTable(COLUMNS, leaderRows(study, outcome)),
    split !== null && study.complete && renderSplit(split),
  ]
    .filter(Boolean)
    .join("\n");
}
