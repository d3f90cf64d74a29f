import { findCase } from "../../runs/stored-case.ts";
import type { Run } from "../../store/format.ts";
import { EMPTY, textOf } from "../../store/payload.ts";
import { findRuns } from "../../store/references.ts";
import type { Store } from "../../store/store.ts";
import { findStudy, runsOf } from "../../store/studies.ts";
import { renderCase, renderCases } from "../../views/case-details.ts";
import { sayUnfinished } from "../follow.ts";
import type { Flags } from "../options.ts";
import { present } from "../present.ts";
import { openStore, print } from "../terminal.ts";

interface ShowFlags extends Flags {
  cases?: boolean;
  seed?: string;
}

function showCase(store: Store, run: Run, seed: string): string {
  const record = findCase(run, seed);
  const log = (record.log && store.data(run.header.id, record.log)) ?? EMPTY;
  const { inputHash } = record;
  const input =
    inputHash !== null && store.objects.has(inputHash) ? store.objects.path(inputHash) : null;
  return renderCase(run, record, textOf(log), input);
}

export default async function showCommand(references: string[], flags: ShowFlags): Promise<void> {
  const store = openStore(flags);
  const study = flags.seed === undefined ? findStudy(store, references, flags.problem) : null;
  if (study !== null) {
    const own = runsOf(store, study).map((header) => store.read(header));
    return (await import("../present-study.ts")).presentStudy({ study, runs: own }, flags);
  }
  const runs = findRuns(store, references, flags.problem);
  const { seed } = flags;
  if (seed === undefined) {
    await present(store, runs, flags, { text: flags.cases ? runs.map(renderCases) : [] });
    sayUnfinished(runs, flags);
  } else if (flags.json || flags.csv) {
    await present(
      store,
      runs.map((run) => ({ ...run, cases: [findCase(run, seed)] })),
      flags,
    );
  } else {
    await print(runs.map((run) => showCase(store, run, seed)).join("\n"));
  }
}
