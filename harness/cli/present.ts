import { type Change, changeBetween, predecessor } from "../statistics/change.ts";
import type { Run } from "../store/format.ts";
import type { Store } from "../store/store.ts";
import { runsJson } from "../views/json.ts";
import { warningsOf } from "../views/warnings.ts";
import { EXIT } from "./exit-codes.ts";
import type { Flags } from "./options.ts";
import { print, warn } from "./terminal.ts";

function changesOf(store: Store, runs: readonly Run[]): Map<string, Change> {
  const headers = store.headers();
  const changes = new Map<string, Change>();
  for (const run of runs) {
    const before = predecessor(headers, run.header);
    // Among several solvers, the table is the comparison; only a solver's own past adds to it.
    if (before === undefined || (runs.length > 1 && before.solver !== run.header.solver)) continue;
    changes.set(run.header.id, changeBetween(store.read(before), run));
  }
  return changes;
}

interface Extra {
  json?: Record<string, unknown>;
  text?: string[];
}

async function addDuel(store: Store, runs: readonly Run[], extra: Extra): Promise<void> {
  const { duelResult, isDuel } = await import("../runs/until-decided.ts");
  if (!isDuel(runs.map(({ header }) => header))) return;
  const { renderDuel } = await import("../views/comparison-table.ts");
  const duel = duelResult(store, runs);
  extra.json = { ...extra.json, comparisons: [duel] };
  extra.text = [...(extra.text ?? []), renderDuel(runs, duel)];
}

export function applyStrict(runs: readonly Run[], { strict }: Flags): void {
  if (strict && runs.some(({ cases }) => cases.some(({ verdict }) => verdict !== "OK")))
    process.exitCode ??= EXIT.verdict;
}

/** Prints runs in the form that the flags ask for, then their warnings; sets the exit code. */
export async function present(
  store: Store,
  runs: readonly Run[],
  flags: Flags,
  extra: Extra = {},
): Promise<void> {
  applyStrict(runs, flags);
  if (runs.some(({ header }) => header.untilDecided)) await addDuel(store, runs, extra);
  if (flags.csv) {
    await print((await import("../views/csv.ts")).casesCsv(runs));
  } else if (flags.json) {
    await print(runsJson(runs, changesOf(store, runs), extra.json));
  } else {
    const { describeChange, renderRuns } = await import("../views/runs-table.ts");
    const changes = changesOf(store, runs);
    const lines = runs.map(({ header }) => {
      const change = changes.get(header.id);
      return change === undefined ? "" : describeChange(header, change);
    });
    const parts = [renderRuns(runs), lines.join(""), ...(extra.text ?? [])];
    await print(parts.filter((part) => part !== "").join("\n"));
  }
  warningsOf(runs).forEach(warn);
}
