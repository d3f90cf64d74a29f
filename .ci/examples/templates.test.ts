/** Each template, from an empty folder to a checked bundle. The check uses the real clock. */

import { expect, it } from "vitest";
import { Project } from "../../tests/support/project.ts";

const LOCAL_CURVES = ["current", "best"];
const CURVES = {
  "hill-climb": [...LOCAL_CURVES, "accepted.regrow"],
  anneal: [...LOCAL_CURVES, "temperature", "accepted.regrow"],
  moves: [...LOCAL_CURVES, "temperature", "accepted.reverse", "accepted.shift"],
  beam: ["depth", "width", "duplicates", "spread", "ancestor"],
};

/** Each row ends with a name that only an unused part of the library has. */
it.each([
  ["cpp-searches", ["hill-climb", "anneal"], "ClearableArray"],
  ["cpp-anneal", ["moves"], "MoveTree"],
  ["cpp-beam", ["beam"], "LocalWalk"],
  ["rust-searches", ["hill-climb", "anneal"], "ClearableArray"],
  ["rust-anneal", ["moves"], "MoveTree"],
  ["rust-beam", ["beam"], "LocalWalk"],
  ["python-anneal", ["moves"], "_MoveReport"],
])("%s runs, draws its curves, and passes the exact check", (template, searches, unused) => {
  const project = new Project();
  const limit = template.startsWith("python") ? "2s" : "1s";
  project.ok("init", "--template", template, "--time-limit", limit);
  for (const search of searches) {
    const solver = searches.length > 1 ? `main:METHOD=${search}` : "main";
    const [{ score, metrics }] = project.cases("run", solver, "--seeds", "0", "--strict");
    // A random tour of these 100 towns is about 520,000 long.
    expect(score).toBeLessThan(100_000);
    const [{ traces }] = project.json("show", "--seed", "0").runs[0].cases;
    expect(Object.keys(traces).sort()).toEqual(CURVES[search].toSorted());
    for (const points of Object.values(traces))
      expect(Math.abs(points.length - 100)).toBeLessThan(20);
    if (search === "moves") expect(metrics["move.shift.ms"]).toBeGreaterThan(50);
  }
  const { check } = project.json("bundle", "last", "--out", "submit", "--check", "--seeds", "0");
  expect(check).toMatchObject({ kind: "exact", passed: true });
  expect(project.cli("bundle", "last", "--out", "submit").stderr).not.toContain("warning");
  expect(project.read("submit")).not.toContain(unused);
});

it("python-anneal passes the exact check under PyPy, whose garbage collector reads the clock", () => {
  const project = new Project();
  project.ok("init", "--template", "python-anneal", "--time-limit", "2s");
  project.write({ "seedbed.toml": project.read("seedbed.toml").replace('"python3"', '"pypy3"') });
  project.ok("run", "--seeds", "0", "--strict");
  const { check } = project.json("bundle", "last", "--out", "submit", "--check", "--seeds", "0");
  expect(check).toMatchObject({ kind: "exact", passed: true });
});
