import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Project, ROOT } from "../../tests/support/project.ts";

/** Solvers for examples/max-cut. Each puts the points on the two sides in blocks of one size. */
const SOLVERS = {
  "submit.cpp": {
    "src/main.cpp":
      '#include <bits/stdc++.h>\n#include "side.hpp"\nint main() { int n; std::cin >> n; for (int i = 0; i < n; i++) std::cout << sideOf(i) << "\\n"; }',
    "src/side.hpp": "#pragma once\nint sideOf(int point);",
    "src/side.cpp":
      '#include "side.hpp"\nconstexpr int BLOCK = 3;  // @tune 1..40\nint sideOf(int point) { return point / BLOCK % 2; }',
  },
  "submit.rs": {
    "Cargo.toml": '[package]\nname = "ahc"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/main.rs":
      "mod side;\nfn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();\nfor i in 0..line.split(' ').next().unwrap().parse().unwrap() { println!(\"{}\", side::side_of(i)); } }",
    "src/side.rs":
      "const BLOCK: usize = 3; // @tune 1..40\npub fn side_of(point: usize) -> usize { point / BLOCK % 2 }",
  },
  "submit.py": {
    "main.py":
      "from side import side_of\nfor i in range(int(input().split()[0])):\n    print(side_of(i))\n",
    "side.py": "BLOCK = 3  # @tune 1..40\ndef side_of(point):\n    return point // BLOCK % 2\n",
  },
};

it.each(Object.entries(SOLVERS))("a solver goes from init to a checked %s", (out, files) => {
  const project = new Project(files);
  cpSync(join(ROOT, "examples/max-cut/tools"), project.path("tools"), { recursive: true });
  project.ok("init", "--objective", "max", "--time-limit", "10s");
  const { runs } = project.json("run", "main", "main:BLOCK=40", "--seeds", "0-9", "--strict");
  expect(runs[0].summary.mean).not.toBe(runs[1].summary.mean);
  // Each value that the tuning tries must reach the program, and so give its own scores.
  const tried = project
    .json("tune", "--budget", "20", "--seeds", "0-9")
    .runs.filter(({ cases }) => cases.length > 0);
  expect(new Set(tried.map(({ params }) => params.BLOCK)).size).toBeGreaterThan(1);
  for (const {
    params,
    cases: [{ seed, score }],
  } of tried) {
    const input = project.ok("gen", "--seeds", seed);
    const sides = Array.from(
      { length: Number.parseInt(input, 10) },
      (_, point) => Math.floor(point / params.BLOCK) % 2,
    );
    project.write({ input, answer: sides.join("\n") });
    expect(score).toBe(project.json("score", "input", "answer").score);
  }
  const { check } = project.json("bundle", runs[1].id, "--out", out, "--check");
  expect(check).toMatchObject({ passed: true, baseline: runs[1].id, comparison: { ties: 10 } });
  expect(project.read(out)).toMatch(/BLOCK(: usize)? = 40/);
});
