/** Stored runs, after the config or the tools have been edited. */

import { expect, it } from "vitest";
import { contest, SCORER } from "../support/contest.ts";

const withValue = () => contest("echo $V", { entry: 'params = { v = "1" }' });
const best = (project) => project.json("show", "best").runs[0];

it("a corrected objective applies to every stored run, with a word", () => {
  const project = withValue();
  project.ok("run", "main:v=1", "main:v=2");
  project.write({ "seedbed.toml": project.read("seedbed.toml").replace('"min"', '"max"') });
  expect(best(project)).toMatchObject({ label: "main:v=2", objective: "max" });
  expect(project.json("compare").comparisons[0].conclusion).toBe("better");
  expect(project.cli("list").stderr).toContain('were made with the objective "min"');
});

it("`best` is of today's scorer, although another was used last", () => {
  const project = withValue();
  project.ok("run", "main:v=5");
  project.write({ "vis.sh": `# an edit\n${SCORER}` });
  project.ok("run", "main:v=1", "--seeds", "0");
  project.write({ "vis.sh": SCORER });
  expect(best(project).label).toBe("main:v=5");
});

it("rescore of one cell of a sweep judges all its cells", () => {
  const project = withValue();
  const { runs } = project.json("sweep", "--grid", "v=1,2", "--seeds", "0-1");
  project.write({ "vis.sh": "echo 'Score = 9'" });
  project.ok("rescore", runs[0].id);
  expect(project.json("show", "last").runs.map(({ summary }) => summary.total)).toEqual([18, 18]);
});

it("resume says that the generator has changed", () => {
  const project = withValue();
  project.ok("run", "--seeds", "0-1");
  expect(project.cli("resume", "--seeds", "2").stderr).not.toContain("another input");
  project.write({ "gen.sh": "echo 99" });
  expect(project.cli("resume", "--seeds", "3").stderr).toContain("seed 0 has another input now");
});
