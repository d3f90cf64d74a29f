import { expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { until } from "../support/project.ts";

const BOWL =
  'while [ -n "$GATE" ] && [ -e "$GATE" ]; do sleep 0.02; done; [ $X -lt 80 ] || exit 1; echo $((100 + n % 3 + (X - 30) * (X - 30) / 10))';
const bowl = () =>
  contest(BOWL, { entry: "params = { x = 60 }", problem: 'input_metrics = ["n"]\nscale = "raw"' });

it("compare means last~1 and last, in every form; --where picks seeds by their inputs", () => {
  const project = bowl();
  const [before, after] = project.json(
    "run",
    "main",
    "main:x=30",
    "--seeds",
    "0-19",
    "--where",
    "n>=20",
  ).runs;
  expect(before.seeds).toBe("10-19");
  expect(project.json("compare").comparisons).toMatchObject([
    {
      run: after.id,
      baseline: before.id,
      scale: "raw",
      pairs: 10,
      meanDiff: -90,
      wins: 10,
      conclusion: "better",
    },
  ]);
  expect(project.ok("compare")).toContain(
    "main:x=30 is better than main: +47.1% ± 4.7% (won 10, lost 0)\n",
  );
  expect(project.ok("compare", "--csv", "--by", "n").trimEnd().split("\n")).toHaveLength(12);
  expect(project.json("list").runs.map(({ place }) => place.rank)).toEqual([2, 1]);
  project.write({ "vis.sh": 'echo "Score = 1"' });
  project.ok("run", "--seeds", "10-12");
  expect(project.json("compare", after.id, "last").comparisons).toMatchObject([
    { conclusion: "undecided", doubt: "scorer", wins: 3 },
  ]);
});

it("--until-decided stops early, at a tolerance, or at the last seed", () => {
  const project = bowl();
  const duel = (...args) => project.json("run", "main", ...args, "--until-decided");
  const { runs, comparisons } = duel("main:x=30");
  expect(comparisons).toMatchObject([{ conclusion: "better", decision: "better" }]);
  expect(runs).toMatchObject([{ complete: true }, { complete: true }]);
  for (const { cases } of runs) expect(cases.length).toBeLessThan(40);
  expect(duel("main", "--tolerance", "1%").comparisons).toMatchObject([
    { conclusion: "undecided", decision: "equal", pairs: 66 },
  ]);
  expect(duel("main", "--seeds", "0-4").comparisons).toMatchObject([{ decision: null, pairs: 5 }]);
  expect(project.refusal("run", "main", "--until-decided")).toContain("exactly two");
});

it("sweep prints its matrix, takes one line of list, and can be extended", () => {
  const project = bowl();
  const text = project.ok(
    "sweep",
    "--grid",
    "x=10,30,90",
    "--time-limits",
    "5s,9s",
    "--seeds",
    "0-1",
  );
  expect(text).toMatch(/x=30 +\* 101\.5 +\* 101\.5\nx=90 +\(2 RE\) – +\(2 RE\) –\nAt 5s use x=30/);
  expect(project.ok("show")).toBe(text);
  expect(project.json("list")).toMatchObject({ runs: [], studies: [{ kind: "sweep", runs: 6 }] });
  expect(project.json("resume", "--seeds", "2").runs.map(({ cases }) => cases.length)).toEqual(
    Array(6).fill(3),
  );
});

it("tune survives a kill, keeps to its budget, and confirms on fresh seeds", async () => {
  const project = bowl();
  project.env.GATE = project.path("gate");
  const { child, done } = project.start(
    "tune",
    "--space",
    "x=1..100",
    "--budget",
    "120",
    "--time-limit",
    "1m",
  );
  await until(() => project.journalled() >= 10);
  project.write({ gate: "" });
  child.kill("SIGKILL");
  await done;
  project.env.GATE = "";
  project.write({ "main.sh": "exit 1" });
  const { best, runs, tuning, comparisons } = project.json("resume");
  expect(Math.abs(best.params.x - 30)).toBeLessThanOrEqual(6);
  expect(best).toMatchObject({ confirmed: true });
  expect(project.journalled()).toBeLessThanOrEqual(120);
  const tunedOn = new Set(runs.slice(0, -2).flatMap(({ cases }) => cases.map(({ seed }) => seed)));
  expect(comparisons[0].pairs).toBe(12);
  expect(runs.at(-1).cases.filter(({ seed }) => tunedOn.has(seed))).toEqual([]);
  expect(tuning.candidates.filter(({ broke }) => broke)).not.toEqual([]);
  expect(project.ok("show", "--verbose")).toMatch(
    /^the winner is better than[\s\S]*params = \{ x = \d+ \}/,
  );
});

it("tune says so when a gain vanishes, and prints only a confirmed winner, in the solver's language", () => {
  const tuned = (seeds) => {
    const script = `[ $n -lt ${seeds} ] && [ "$RATE" != 1 ] && echo 50 || echo 100`;
    const project = contest(script, {
      entry: 'params = { rate = 1.0 }\nsources = ["lib.cpp"]',
      files: { "lib.cpp": "" },
    });
    return project.ok(
      "tune",
      "--verbose",
      "--space",
      "rate=1..9",
      "--seeds",
      "0-19",
      "--budget",
      "80",
    );
  };
  expect(tuned(22)).toMatch(/is undecided.*\n {2}Keep the defaults(?![\s\S]*RATE =)/);
  expect(tuned(99)).toMatch(/constexpr double RATE = \d\.\d/);
});
