import { readFileSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { fill } from "../config/placeholders.ts";
import type { ProblemEntry } from "../config/schema.ts";
import { at, placed, UsageError } from "../errors.ts";
import { build, checkProgram } from "../solvers/build.ts";
import { namedFiles } from "../solvers/find-files.ts";
import { sha256 } from "../store/objects.ts";
import type { Store } from "../store/store.ts";
import { checkInputFiles, seedsWithFiles } from "./input-files.ts";
import { type SelectedProblem, withDefaults } from "./select.ts";

/** The contest that a config's `[problem]` describes by its files and tools. */
export function selectExternal(entry: ProblemEntry, root: string, store: Store): SelectedProblem {
  const { name, objective, inputs, generate, tester, score } = entry;
  if (name === undefined) throw new UsageError('name is missing; add name = "my-contest"');
  if (objective === undefined)
    throw new UsageError('objective is missing; add objective = "max" or "min"');
  const selected = withDefaults({
    kind: "external",
    name,
    objective,
    root: store.nameFolder(root),
    build: entry.build ?? [],
    sources: entry.sources ?? [],
    inputs,
    generate,
    tester,
    score,
    vis: entry.vis,
    pattern: entry.score_pattern,
    invalidScore: entry.invalid_score,
    inputMetrics: entry.input_metrics ?? [],
  });
  selected.build = async () => {
    for (const step of entry.build ?? []) {
      await build(step, root).catch((error: unknown) => {
        throw placed("problem.build", error);
      });
    }
    for (const [key, command] of Object.entries({ generate, tester, score })) {
      if (command !== undefined) at(`problem.${key}`, () => checkProgram(command, root));
    }
    const judges = [score ?? [], tester ?? []].flat();
    const files = namedFiles(
      judges.filter((word) => !isAbsolute(word)),
      root,
    ).map((path) => sha256(readFileSync(path)));
    const judgeHash = sha256(
      JSON.stringify([judges, files, entry.score_pattern, entry.invalid_score]),
    );
    Object.assign(selected.definition, { judgeHash });
  };
  if (inputs !== undefined) {
    selected.readySeeds = () => seedsWithFiles(inputs, root);
    selected.checkSeeds = (seeds) =>
      checkInputFiles((seed) => resolve(root, fill(inputs, { seed })), seeds);
  }
  return selected;
}
