/** The three libraries in a solver of the user's own, and Rust's templates in a folder that has code. */

import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CPP, PYTHON, programContest, RUSTC } from "../../tests/support/programs.ts";
import { Project, ROOT } from "../../tests/support/project.ts";

// Each prints a reading of its own clock, so one reading more or less gives another answer.
const cpp = (code) => `#include <chrono>
#include <iostream>
#include <seedbed.hpp>
int main() {
  ${code}
  std::cout << 1 + std::chrono::steady_clock::now().time_since_epoch().count() % 1000000007;
}`;
const rust = (code) => `mod seedbed;
use std::time::{SystemTime, UNIX_EPOCH};
fn main() {
    ${code}
    println!("{}", 1 + SystemTime::now().duration_since(UNIX_EPOCH).unwrap().subsec_nanos());
}`;
const python = (code) => `import time
import seedbed
${code}
print(1 + time.monotonic_ns() % 1000000007)
`;
const SOLVERS = {
  "main.cpp": [
    CPP.replace("-O2", "-O0"),
    cpp("seedbed::Random().bits();"),
    cpp('{ seedbed::Section section("a b"); seedbed::best(5); } seedbed::metric("m", 2);'),
  ],
  "main.rs": [
    RUSTC,
    rust("seedbed::Random::new(0).bits();"),
    rust(
      '{ let _section = seedbed::Section::new("a b"); seedbed::best(5.0); } seedbed::metric("m", 2);',
    ),
  ],
  "main.py": [
    PYTHON,
    python("seedbed.step_deadline"),
    python('with seedbed.Section("a b"):\n    seedbed.best(5)\nseedbed.metric("m", 2)'),
  ],
};

describe.each(Object.entries(SOLVERS))("the library of %s", (file, [entry, quiet, reporting]) => {
  function checked(source) {
    const project = programContest(entry, { [file]: source });
    if (file === "main.rs")
      cpSync(join(ROOT, "solvers/rust/seedbed"), project.path("seedbed"), { recursive: true });
    if (file === "main.py")
      cpSync(join(ROOT, "solvers/python/seedbed.py"), project.path("seedbed.py"));
    const [result] = project.cases("run", "--seeds", "1", "--strict");
    const { check } = project.json("bundle", "last", "--out", "submit", "--check", "--seeds", "1");
    expect(check).toMatchObject({ kind: "exact", passed: true });
    return [project, result];
  }

  it("reads the clock as often in a bundle of one small part", () => {
    const [project] = checked(quiet);
    expect(project.read("submit")).not.toMatch(/anneal\b.*\(|Section/);
  });

  it("reports to seedbed, and reads the clock as often without reports", () => {
    const [project, { metrics }] = checked(reporting);
    expect(metrics).toMatchObject({ m: 2, "section.a_b.calls": 1 });
    expect(project.ok("output", "last", "1", "--log")).toMatch(/\[BEST\] 5 [\d.]+ms/);
    expect(project.read("submit")).toMatch(/define SEEDBED_NO_REPORTS|REPORTS(: bool)? = [Ff]alse/);
  });
});

describe("a Rust template", () => {
  const own = (edition) => ({
    "Cargo.toml": `[package]\nname = "main"\nversion = "0.1.0"\nedition = "${edition}"\n`,
    "src/main.rs": "fn main() { let _ = std::io::stdin(); }\n",
  });

  it("joins the user's package, which cargo then builds by itself", () => {
    const project = new Project(own("2024"));
    expect(project.ok("init", "--template", "rust-beam", "--verbose")).toContain('"--bin", "beam"');
    expect(project.ok("init", "--template", "rust-anneal", "--verbose")).toContain(
      '"--bin", "anneal"',
    );
    expect(project.read("Cargo.toml")).toBe(own("2024")["Cargo.toml"]);
    const options = { cwd: project.folder, encoding: "utf8" };
    expect(spawnSync("cargo", ["check", "--quiet"], options)).toMatchObject({
      status: 0,
      stderr: "",
    });
  });

  it("is built by rustc beside a package of an older edition", () => {
    const project = new Project(own("2018"));
    expect(project.ok("init", "--template", "rust-beam", "--verbose")).toMatch(
      /"rustc".*"main\.rs"/,
    );
    expect(
      project.cases("run", "main", "--seeds", "0", "--steps", "1000", "--strict"),
    ).toHaveLength(1);
  });
});
