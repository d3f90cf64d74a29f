import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { contest } from "./contest.ts";
import { until } from "./project.ts";

export const CORES = availableParallelism();
export const SEEDS = ["--seeds", `0-${2 * CORES - 1}`, "--time-limit", "2m", "--json"];

/** Each case has a file in running/ while it runs, scores how many such files there are, and may wait for `go`. */
export function counting() {
  const project = contest(
    `touch "$HERE/running/$$"; count=$(ls "$HERE/running" | wc -l)
     while [ "$WAITS" = 1 ] && [ ! -e "$HERE/go" ]; do sleep 0.02; done
     sleep 0.1; rm "$HERE/running/$$"; echo $count`,
    { entry: "params = { waits = 0 }", files: { "running/.keep": "" } },
  );
  project.env.HERE = project.folder;
  return project;
}

export async function holdingAllCores(project) {
  const first = project.start("run", "main:waits=1", ...SEEDS);
  await until(() => readdirSync(project.path("running")).length === CORES + 1);
  return first;
}

export const casesOf = async ({ done }) => JSON.parse((await done).stdout).runs[0].cases;
