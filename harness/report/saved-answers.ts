/** The answers that a report's file holds. docs/report.md states the limits. */

import type { Run } from "../model/run.ts";
import { writtenFiles } from "../model/run.ts";
import { withoutUnusedFiles } from "../programs/snapshots/unused-files.ts";
import { casesAgainstBest } from "../statistics/against-best.ts";
import { groupBy } from "../statistics/scores.ts";
import { weakSeeds } from "../statistics/weakness.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { answersFrom } from "./answers.ts";
import type { AnswerOf, Catalogue, QueryOf, Topic } from "./data.ts";
import { HISTORY_ROWS, pathOf } from "./data.ts";
import { detailOf, pictureOf } from "./detail.ts";
import { fitted } from "./html.ts";
import type { Results } from "./results.ts";
import { changesOf } from "./run-data.ts";
import { filesDataOf } from "./solver-pictures.ts";

const SOURCE_CHARACTERS = 4 << 20;
const DETAIL_CHARACTERS = 8 << 20;
const FILES_CHARACTERS = 8 << 20;
const MAX_DETAILS = 3000;
const MAX_PICTURES = 60;
const PICTURES_MS = 30_000;
/** Of each run: this many failures, and this many of its weakest seeds, come first. */
const FIRST_SEEDS = 20;

/** Keeps an answer, and returns its size. */
type Save = <Name extends Topic>(
  topic: Name,
  query: QueryOf<Name>,
  answer: AnswerOf<Name>,
) => number;

/** The seeds whose cases are most worth including first: failures, then the weakest, then the rest. */
function seedsByInterest(
  results: Results,
  runs: readonly Run[],
  { objective, scale }: Catalogue,
): Set<string> {
  const failed = runs.map(({ cases }) => cases.filter(({ verdict }) => verdict !== "OK"));
  const weak = runs.map((run) =>
    weakSeeds(casesAgainstBest(run, results.bestsOf(run.header)), objective, scale, []),
  );
  const first = [...failed, ...weak].flatMap((own: { seed: string }[]) =>
    own.slice(0, FIRST_SEEDS),
  );
  return new Set([...first, ...runs.flatMap(({ cases }) => cases)].map(({ seed }) => seed));
}

async function saveCases(
  workspace: Workspace,
  runs: readonly Run[],
  seeds: Set<string>,
  save: Save,
): Promise<void> {
  const bySeed = groupBy(
    runs.flatMap(({ header, cases }) => cases.map((record) => ({ header, record }))),
    ({ record }) => record.seed,
  );
  const cases = [...seeds].flatMap((seed) => bySeed.get(seed) ?? []).slice(0, MAX_DETAILS);
  const picturesEnd = performance.now() + PICTURES_MS;
  let room = DETAIL_CHARACTERS;
  let filesRoom = FILES_CHARACTERS;
  for (const [at, { header, record }] of cases.entries()) {
    if (room <= 0) return;
    const query = { run: header.id, seed: record.seed };
    room -= save("case", query, await detailOf(workspace, header, record));
    if (record.files !== undefined && filesRoom > 0)
      filesRoom -= save("files", query, filesDataOf(workspace.store, header, record));
    if (at < MAX_PICTURES && performance.now() < picturesEnd)
      room -= save("picture", query, fitted(await pictureOf(workspace, header, record)));
  }
}

/** The JSON of each answer, by its path. */
export async function savedAnswers(
  results: Results,
  workspace: Workspace,
  catalogue: Catalogue & { problem: string },
): Promise<Map<string, string>> {
  const saved = new Map<string, string>();
  const save: Save = (topic, query, answer) => {
    const json = JSON.stringify(answer);
    saved.set(pathOf(topic, query), json);
    return json.length;
  };
  const answers = answersFrom(results, workspace);
  const { problem, studies } = catalogue;
  const ids = catalogue.runs.map(({ id }) => id);
  save("problem", {}, problem);
  save("catalogue", { problem }, catalogue);
  for (const run of ids) {
    save("run", { run }, await answers.run({ run }));
    save("bests", { run }, await answers.bests({ run }));
  }
  for (let block = 0; block * HISTORY_ROWS < ids.length; block++)
    save(
      "changes",
      { problem, block: String(block) },
      await changesOf(results, problem, catalogue.runs, block),
    );
  for (const { id: study } of studies) save("study", { study }, await answers.study({ study }));
  const runs = [...new Set([...catalogue.shown.toReversed(), ...ids.toReversed()])].map((id) =>
    results.run(id),
  );
  let room = SOURCE_CHARACTERS;
  const written = runs.map(({ header }) => writtenFiles(withoutUnusedFiles(header, results.store)));
  for (const hash of new Set(written.flatMap(Object.values)))
    if (room > 0) room -= save("source", { hash }, await answers.source({ hash }));
  await saveCases(workspace, runs, seedsByInterest(results, runs, catalogue), save);
  return saved;
}
