import type { VNode } from "preact";
import { byAge } from "../../../model/run.ts";
import type { Comparison } from "../../../statistics/compare.ts";
import type { DuelResult } from "../../../statistics/duel.ts";
import { Duel, isDuel } from "../../../statistics/duel.ts";
import { whyNoPairs } from "../../../views/comparison.ts";
import { conclusionLine, doubtsOf } from "../../../views/conclusion.ts";
import type { ComparedSet } from "../figures/comparisons.ts";
import type { Page, ShownRun } from "../page.ts";
import { Remark, Words } from "../parts/basics.tsx";

interface Verdict {
  /** The two runs. */
  runs: ShownRun[];
  result: Comparison | DuelResult;
}

/** The two runs of `--until-decided` stopped when they were decided, so that test's verdict is the one that holds. */
function duelsOf({ runs, query, scale }: Page): Verdict[] {
  return runs
    .toSorted((a, b) => byAge(a.header, b.header))
    .map((_, at, sorted) => sorted.slice(at, at + 2))
    .filter(isDuel)
    .map((pair) => {
      const own = query.scale === undefined ? pair[0].header.untilDecided?.scale : undefined;
      return { runs: pair, result: new Duel(pair, own ?? scale).result() };
    });
}

function Answer({ runs, result }: Verdict): VNode {
  const isRunning = !("decision" in result) && runs.some(({ pending }) => pending.length > 0);
  const doubts = [
    ...(result.pairs === 0 && !isRunning ? [`That is because ${whyNoPairs(runs)}.`] : []),
    ...(isRunning ? ["A run is not finished, so this may still change."] : []),
    ...doubtsOf(runs, result).slice(0, 1),
  ];
  return (
    <div class={`sentence ${result.conclusion}`}>
      <p class="verdict">
        <Words text={conclusionLine(runs, result, Number.POSITIVE_INFINITY)} />
      </p>
      {doubts.length > 0 && <Remark text={doubts.join(" ")} />}
    </div>
  );
}

/** The terminal's answer for each run against the baseline, the newest first; or for `only` one run. */
export function Verdicts({
  page,
  sets,
  only,
}: {
  page: Page;
  sets: readonly ComparedSet[];
  only?: ShownRun;
}): VNode {
  const duels = duelsOf(page);
  const plain = sets
    .flatMap(({ runs: [baseline, ...others], comparisons }) =>
      comparisons
        .map((result, at): Verdict => ({ runs: [baseline, others[at]], result }))
        .sort((a, b) => byAge(b.runs[1].header, a.runs[1].header)),
    )
    .filter(({ runs }) => !duels.some((duel) => runs.every((run) => duel.runs.includes(run))));
  return (
    <>
      {[...duels, ...plain]
        .filter(({ runs }) => only === undefined || runs.includes(only))
        .map((verdict) => (
          <Answer key={`${verdict.result.run} ${verdict.result.baseline}`} {...verdict} />
        ))}
    </>
  );
}
