import { expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { idsByNote, storedFolder } from "../support/stored.ts";

const GENERATOR = 'echo "$((10 + $1)) $(($1 % 3))"';
const MEASURE = 'read n m; echo x >> measured; echo "[DATA] odd = $((n % 2))"';
const addMeasure = (project) =>
  project.write({
    "odd.sh": MEASURE,
    "seedbed.toml": project
      .read("seedbed.toml")
      .replace("objective", 'measure = ["sh", "odd.sh"]\nobjective'),
  });

/** A first run that scores 100 everywhere, and a second by the given script. */
function twoRuns(script) {
  const project = contest("echo 100", {
    problem: 'input_metrics = ["n", "m"]',
    files: { "gen.sh": GENERATOR },
  });
  const [first] = project.json("run", "--seeds", "0-29").runs;
  project.write({ "main.sh": `read n m; echo "[DATA] tries = $n" >&2; ${script}` });
  const text = project.ok("run", "--seeds", "0-29");
  return { project, first, text };
}

it("a run ends with its score against the best of each seed, and points out a seed that is far below", () => {
  const { project, first, text } = twoRuns(
    "case $n in 17) echo 4000;; 18) echo 125;; 1[0-3]) echo 50;; *) echo 100;; esac",
  );
  expect(first.againstBest).toEqual({ seeds: 30, relative: 1, newBests: 30, atBest: 30 });
  expect(text).toMatch(/ 96\.1% .*\n4 new bests\..*\nWeakest on seed 7: 2\.5%/);
  expect(project.json("show", "--worst", "5").runs[0].worst).toEqual([
    {
      seed: "7",
      verdict: "OK",
      score: 4000,
      best: 100,
      bestRun: first.id,
      relative: 0.025,
      metrics: { n: 17, m: 1 },
    },
    {
      seed: "8",
      verdict: "OK",
      score: 125,
      best: 100,
      bestRun: first.id,
      relative: 0.8,
      metrics: { n: 18, m: 2 },
    },
  ]);
  expect(project.ok("show", "--worst", "1")).toMatch(
    new RegExp(`7 +4,000 +100 +2\\.5% +${first.id} +n=17 m=1`),
  );
  expect(project.json("show", first.id).runs[0].againstBest).toMatchObject({
    newBests: 30,
    atBest: 26,
  });
});

it("show --by groups a run by one metric or two, and the weakest group is named unasked", () => {
  const { project, text } = twoRuns("[ $m = 2 ] && echo $((120 + n % 2)) || echo $((99 + n % 2))");
  expect(text).toMatch(/Weakest on m=2: 83\.0% of the best/);
  expect(project.json("show", "--by", "m").runs[0].groups).toMatchObject([
    { group: "m=0", cases: 10, mean: 99.5, relative: 1 },
    { group: "m=1" },
    { group: "m=2", mean: 120.5 },
  ]);
  expect(project.json("show", "--by", "m", "--by", "n").runs[0].groups).toHaveLength(12);
  expect(project.ok("show", "--by", "m,n")).toMatch(
    /relative \(cases\) +n=10\.\.17 .*\n.*\nm=0 +100\.0% \(3\)/,
  );
  expect(project.ok("show", "--by", "m", "--csv").split("\n")).toHaveLength(5);
  expect(project.refusal("show", "--by", "nonsense")).toContain('unknown metric "nonsense"');
  expect(project.cases("show", "--where", "m=2")).toHaveLength(10);
});

it("no group is named when the differences are noise", () => {
  expect(twoRuns("echo $((95 + n * n * n % 11))").text).not.toContain("Weakest");
});

it("show --metrics summarises the solver's own metrics, and --margin answers for a plain run", () => {
  const { project } = twoRuns('echo "[DATA] mode = fast" >&2; [ $n != 12 ] || sleep 0.3; echo 100');
  expect(project.json("show", "--metrics").runs[0].solverMetrics).toMatchObject([
    { name: "tries", cases: 30, mean: 24.5, min: 10, median: 24.5, max: 39 },
    { name: "mode", values: { fast: 30 } },
  ]);
  expect(project.ok("show", "--margin", "20%")).toContain("leaves 20% of the time limit free");
  expect(project.json("show", "--margin", "97.5%").runs[0].margin.over).toContain("2");
});

it("measure gives metrics to stored runs and to --where, and runs once for each input", () => {
  const { project } = twoRuns("echo $((100 + n % 2))");
  addMeasure(project);
  expect(project.json("compare", "--by", "odd").comparisons[0].groups).toMatchObject([
    { group: "odd=0", ties: 15 },
    { group: "odd=1", losses: 15 },
  ]);
  const cases = project.cases("run", "--seeds", "0-5", "--where", "odd=1");
  expect(cases.map(({ seed, metrics }) => [seed, metrics.odd])).toEqual([
    ["1", 1],
    ["3", 1],
    ["5", 1],
  ]);
  expect(project.read("measured")).toBe("x\n".repeat(30));

  project.write({ "odd.sh": "echo oops >&2; exit 1" });
  const { status, stderr } = project.cli("show");
  expect(status).toBe(0);
  expect(stderr.match(/problem\.measure gave no metrics.*\noops/g)).toHaveLength(1);
});

it("measure works on runs of format 1", () => {
  const project = storedFolder("format-1-all");
  addMeasure(project);
  expect(
    project.json("show", idsByNote(project).rescored, "--by", "odd").runs[0].groups,
  ).toMatchObject([{ cases: 2 }, { cases: 1 }]);
});

it.each([
  [["show", "tuning", "--by", "n"], "--by is not used"],
  [["show", "sweep", "--worst", "3"], "--worst is not used"],
  [["show", "queue", "--seed", "0", "--metrics"], "--metrics is not used"],
  [["show", "queue", "--by", "n", "--worst", "1", "--csv"], "--worst is not used"],
  [["prune", "queue", "--keep", "1"], "--keep is not used"],
])("%j says which flag has no effect", (args, message) => {
  const project = storedFolder("format-1-all");
  const ids = idsByNote(project);
  expect(project.cli(...args.map((word, at) => (at > 0 && ids[word]) || word))).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(message),
  });
});

it.each([
  ["compare --markdown --csv", "'--markdown' cannot be used with option '--csv'"],
  ["show --cases --seed 0", "'--cases' cannot be used with option '--seed <seed>'"],
  ["sweep --time-limit 1s --time-limits 1s,2s", "cannot be used with option '--time-limit <time>'"],
  ["run --jobs 1 --queue redis://:secret@127.0.0.1:1", "cannot be used with option '--jobs"],
  ["run --tolerance 1%", "--tolerance goes with --until-decided"],
  ["list --grid a=1", "unknown option '--grid'"],
  ["resume last~1 --apply", "--apply is for a tuning"],
])("%s is refused", (command, message) => {
  expect(storedFolder("format-1").refusal(...command.split(" "))).toContain(message);
});
