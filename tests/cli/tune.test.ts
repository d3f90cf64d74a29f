import { describe, expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { Project } from "../support/project.ts";

const unwrapped = (text) => text.replace(/\s+/g, " ");
/** The seed is `$n - 10`, and lower scores are better. */
const bowl = (before = "", best = 30) =>
  contest(`${before}\necho $((1000 + (A - ${best}) * (A - ${best}) + n % 3))`, {
    entry: "params = { a = 10, idle = 5 }",
  });

describe("failures", () => {
  it("a seed on which every setting fails is set aside and named, and a region that fails is avoided", () => {
    const project = bowl("[ $n = 35 ] && exit 1; [ $A -gt 27 ] && echo bad >&2 && exit 2");
    const { best, tuning } = project.json("tune", "--space", "a=0..60", "--budget", "300");
    expect([best, tuning.badSeeds]).toMatchObject([
      { tuned: { a: 27 }, confirmed: true },
      [{ seed: "25", verdict: "RE" }],
    ]);
    expect(unwrapped(project.ok("show"))).toMatch(
      /Every setting failed on seed 25 \(RE\).* candidates were dropped: \d+ RE \(first on seed \d+\)/,
    );
  });

  it("a winner that fails on fresh seeds is not recommended, and not applied", () => {
    const project = bowl("[ $n -ge 95 ] && [ $((n % 5)) = 0 ] && [ $A != 10 ] && exit 1");
    const config = project.read("seedbed.toml");
    const text = unwrapped(
      project.ok("tune", "--space", "a=0..60", "--budget", "150", "--seeds", "0-99", "--apply"),
    );
    expect(text).toContain(
      "The leader is not safe. Keep the defaults. It failed on 3 fresh seeds: 3 RE (first on seed 85).",
    );
    expect(text).toContain("Nothing is applied");
    expect([text.includes("To run it"), project.read("seedbed.toml")]).toEqual([false, config]);
  });
});

it("says which parameters matter, how exactly, and when one lies on a bound", () => {
  const project = bowl();
  const { stdout, stderr } = project.cli(
    "tune",
    "--space",
    "a=0..20",
    "idle=1..9",
    "--budget",
    "200",
    "--json",
  );
  const { effects, id } = JSON.parse(stdout).tuning;
  expect(effects).toMatchObject([
    { name: "a", best: 20, matters: true, bound: "high", good: [20, 20] },
    { name: "idle", matters: false, bound: null, good: [1, 9] },
  ]);
  expect(stderr).toContain(`a=20 (the high bound). Try --space a=0..40 idle=1..9 --from ${id}`);
  expect(project.ok("show")).toMatch(/idle +5 +5 +1 to 9 +no effect was found/);
});

it("says what a plain slope costs, and gives each setting its true gain", () => {
  const project = contest("echo $((1000 + n - 50 * DEPTH + (SHIFT + 3) * (SHIFT + 3)))", {
    entry: "params = { depth = 1, shift = 4 }",
  });
  const { best, tuning } = project.json(
    "tune",
    "--space",
    "depth=0..2",
    "shift=-10..10",
    "--budget",
    "150",
    "--scale",
    "raw",
  );
  expect(best.params).toEqual({ depth: 2, shift: -3 });
  for (const { params, gain } of tuning.candidates)
    expect(gain).toBe(50 * (params.depth - 1) + 49 - (params.shift + 3) ** 2);
  expect(project.ok("show").split("\n").slice(0, 3)).toEqual([
    expect.stringMatching(
      /^the winner is better than the defaults: \+[\d.]+% ± [\d.]+% \(won 15, lost 0\)$/,
    ),
    "  To run it:      seedbed run main:depth=2,shift=-3",
    `  To write it in: seedbed resume ${tuning.id} --apply`,
  ]);
  const text = project.ok("show", "--verbose");
  expect(text).toContain("params = { depth = 2, shift = -3 }");
  expect(text).toMatch(/depth=2,shift=-3 \(winner\) +15 +\+99 /);
  expect(text).toMatch(/yes: depth=0 costs (about )?100\b/);
  expect(text).not.toContain("fail");
});

it("--from starts where an earlier tuning ended, though the solver has changed", () => {
  const project = bowl("", 300);
  project.ok("tune", "--space", "a=0..1000", "--budget", "200");
  project.write({ "main.sh": "read n m; echo $((900 + (A - 310) * (A - 310)))" });
  const { best, tuning } = project.json("tune", "--from", "last", "--budget", "100");
  expect(
    tuning.candidates.slice(1, 5).filter(({ params }) => Math.abs(params.a - 300) > 100),
  ).toEqual([]);
  expect(Math.abs(best.params.a - 310)).toBeLessThanOrEqual(3);
  expect(project.refusal("tune", "--from", "nosuch")).toContain('--from: no tuning "nosuch"');
  expect(project.refusal("tune", "--from", "last", "--space", "idle=1..9")).toContain(
    "has none of these parameters",
  );
});

it("--by keeps one setting if the classes want the same", () => {
  const project = contest("echo $((10000 + n + (W - 30) * (W - 30)))", {
    entry: "params = { W = 5 }",
    problem: 'input_metrics = ["n"]',
    files: { "gen.sh": "echo $((10 + $1 % 3 * 10))" },
  });
  const { best, tuning } = project.json(
    "tune",
    "--space",
    "W=0..60",
    "--by",
    "n",
    "--budget",
    "210",
    "--seeds",
    "0-149",
  );
  expect([best.tuned, tuning.split.kept, tuning.split.code]).toEqual([{ W: 30 }, false, null]);
  expect(project.refusal("tune", "--space", "W=0..60", "--by", "m", "--seeds", "0-9")).toContain(
    "--by",
  );
});

describe("--apply", () => {
  it("writes a module's default, also after the tuning", () => {
    const project = new Project({
      "problem.ts":
        'export default { name: "p", objective: "max", generate: (seed) => String(seed), score: (_, answer) => ({ ok: true, score: Number(answer) }) };',
      "my.ts":
        'export default { params: { x: { type: "int", default: 1 } }, solve: (_, { params }) => String(100 - Math.abs(params.x - 4)) };',
    });
    project.ok("tune", "my.ts", "--problem", "problem.ts", "--space", "x=1..6", "--budget", "60");
    expect(project.json("resume", "--apply", "--problem", "problem.ts").applied.lines).toHaveLength(
      1,
    );
    expect(project.read("my.ts")).toContain("default: 4 }");
  });
});
