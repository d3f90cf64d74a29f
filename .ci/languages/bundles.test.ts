import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { checked } from "../../tests/support/bundles.ts";
import { CARGO, CPP, printing, programContest, scoreOf } from "../../tests/support/programs.ts";

describe("a C++ bundle", () => {
  const files = {
    "main.cpp": printing(
      'n + A + b() + WIDTH + atcoder::one + atoi(getenv("DEPTH"))',
      '#include <cstdlib>\n#include <atcoder/one>\n#ifdef LOCAL\n#include "missing.hpp"\n#include "a.hpp"\n#endif\n#include "a.hpp"\n#include <b.hpp>\n/*\n#include "a.hpp"\n*/',
    ),
    "a.hpp": "\uFEFF#pragma once\r\nconstexpr int A = 10;  // @tune 1..99\r\n",
    "../lib/b.hpp":
      '#ifndef B\n#define B\n#include "../contest/a.hpp"\n#include "b.hpp"\ninline int b() { return A; }\n#endif',
    "../acl/atcoder/one": "namespace atcoder { const int one = 1; }",
  };
  const entry = `${CPP.replace('"-O2"', '"-I../lib", "-I", "../acl", "-DWIDTH=100"')}\nparams = { depth = 1000 }\n[bundle]\nurl = "https://example.com/my-library"`;

  it("has the run's own code and values, names its origin, and passes the check", () => {
    const project = programContest(entry, files);
    const { id } = project.json("run", "main:A=20,depth=2000", "--seeds", "1-3").runs[0];
    project.write({ "a.hpp": "edited", "../lib/b.hpp": "edited" });
    const found = checked(project, "best", "submit.cpp");
    expect(found).toMatchObject({
      status: 0,
      passed: true,
      run: id,
      baseline: id,
      scores: [2142, 2143, 2144],
      comparison: { ties: 3 },
    });
    const text = project.read("submit.cpp");
    expect(text).toMatch(
      new RegExp(
        `^// Bundled by seedbed \\d\\S+, from run ${id}.\n.*\n// Source: https://example.com/my-library\n`,
      ),
    );
    for (const name of ["a.hpp", "b.hpp"])
      expect(text).toContain(`// ${name}, from https://example.com/my-library\n`);
    expect(text).not.toMatch(/<atcoder|pragma once|\r|\uFEFF/);
  });

  it("is not taken for a source, and never replaces one", () => {
    const project = programContest(entry, files);
    scoreOf(project);
    project.ok("bundle", "main", "--out", "submit.cpp");
    expect(project.json("bundle", "main", "--out", "submit.cpp").run).toBe(
      project.json("show").runs[0].id,
    );
    expect(project.ok("run", "--seeds", "1")).toContain("same solver and settings");
    expect(project.refusal("bundle", "last", "--out", "a.hpp")).toContain("a.hpp exists");
  });

  it("has a header once, whatever conditions and macros lead to it", () => {
    const project = programContest(CPP, {
      "main.cpp": printing(
        "four() + beam() + rows",
        '#define USE_BEAM 1\n#if USE_BEAM\n#include "beam.hpp"\n#endif\n#define UTIL "util.hpp"\n#include UTIL\n' +
          '#ifdef ONLINE_JUDGE\n#include "judge.hpp"\n#else\n#include "here.hpp"\n#endif\n' +
          '#if __has_include("util.hpp")\nconst int rows = 0\n#include "row.inc"\n#include "row.inc"\n;\n#endif',
      ),
      "beam.hpp": '#pragma once\n#include "util.hpp"\ninline int beam() { return four() + 1; }',
      "util.hpp": "#pragma once\ninline int four() { return 4; }",
      "judge.hpp": '#include "both.hpp"',
      "here.hpp": '#include "both.hpp"',
      "both.hpp": "#pragma once\nstruct Both {};",
      "row.inc": "+ 100",
    });
    expect(checked(project, "main", "../submit.cpp", "--seeds", "1")).toMatchObject({
      kind: "exact",
      passed: true,
      scores: [209],
    });
    expect(project.read("../submit.cpp").match(/int four/g)).toHaveLength(1);
    const onJudge = spawnSync("g++", [
      "-fsyntax-only",
      "-DONLINE_JUDGE",
      project.path("../submit.cpp"),
    ]);
    expect([onJudge.status, String(onJudge.stderr)]).toEqual([0, ""]);
  });

  it("keeps the meaning of each name when it joins source files", () => {
    const shared =
      "template <class T> T larger(T a, T b) { return a < b ? b : a; }\nstruct Point { int x; };\n";
    const project = programContest(CPP.replace('"main.cpp"', '"main.cpp", "part.cpp"'), {
      "main.cpp": printing(
        "larger(k, 0) + half(4) + N + M + part(Point{10000})",
        `${shared}static int k = 1;\nstatic int half(int x) { return x / 2; }\nconst int N = 4;\n#define M 8\nint part(Point);`,
      ),
      "part.cpp": `${shared}namespace { int k = 100, M = 0; }\nstatic double half(double x) { return x / 2; }\nconst int N = 1000;\nint part(Point p) { return larger(k, M) + 100 * half(1) + N + p.x; }`,
    });
    expect(checked(project, "main", "submit.cpp", "--seeds", "1")).toMatchObject({
      buildError: null,
      kind: "exact",
      passed: true,
      scores: [11165],
    });
  });

  it("is made from a CMake project that has other programs too", () => {
    const project = programContest(
      'build = [["cmake", "-B", "build"], ["cmake", "--build", "build", "--target", "b"]]\ncommand = ["build/b"]',
      {
        "CMakeLists.txt":
          "cmake_minimum_required(VERSION 3.14)\nproject(p CXX)\nadd_definitions(-DMY_LOCAL -DK=7)\nadd_executable(a a.cpp)\nadd_executable(b b.cpp)",
        "a.cpp": printing("1"),
        "b.cpp": printing("K"),
      },
    );
    expect(checked(project, "main", "submit.cpp", "--seeds", "1")).toMatchObject({
      passed: true,
      scores: [7],
    });
    expect(project.read("submit.cpp")).not.toContain("MY_LOCAL");
  });

  it("has the headers that -include names", () => {
    const project = programContest(
      CPP.replace('"-O2"', '"-include", "climits", "-include", "own.hpp"'),
      {
        "main.cpp": printing("CHAR_BIT + own"),
        "own.hpp": "const int own = 1;",
      },
    );
    expect(checked(project, "main", "submit.cpp", "--seeds", "1")).toMatchObject({
      passed: true,
      scores: [9],
    });
    expect(project.read("submit.cpp")).toContain('#include "climits"');
  });

  it("drops its comments before it is refused for its size", () => {
    const project = programContest(CPP, { "main.cpp": printing("7", `// ${"x".repeat(600_000)}`) });
    expect(checked(project, "main", "submit.cpp", "--seeds", "1").scores).toEqual([7]);
  });
});

it("a Rust bundle has its modules, its library and a crate of the user's, with their macros", () => {
  const manifest = (name, more = "") =>
    `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
  const project = programContest(`${CARGO}\nparams = { depth = 1 }`, {
    "Cargo.toml": manifest(
      "ahc",
      '[dependencies]\nmy-lib = { path = "../my-lib", features = ["on"] }\n',
    ),
    "src/main.rs": `#![allow(dead_code)]
mod a;
#[path = "elsewhere/x.rs"]
mod x;
#[cfg(test)]
mod missing;
use ahc::own;
use my_lib::twice;
use my_lib;
fn main() {
    let depth: i32 = std::env::var("DEPTH").unwrap().parse().unwrap();
    println!("{}", depth + a::b::B + x::X + own() + twice!(500) + include_str!("t.txt").len() as i32);
}`,
    "src/t.txt": '"#\n',
    "src/a.rs": "pub mod b;",
    "src/a/b.rs": "pub const B: i32 = 10; // @tune 1..99\n// mod c;",
    "src/elsewhere/x.rs": "pub const X: i32 = crate::a::b::B;",
    "src/lib.rs": "const K: i32 = 100;\npub fn own() -> i32 { crate::K + my_lib::same(0) }",
    "../my-lib/Cargo.toml": manifest("my-lib", "[features]\non = []\noff = []\n"),
    "../my-lib/src/lib.rs":
      '#![deny(warnings)]\nmod macros;\n#[cfg(feature = "off")]\ncompile_error!();\n#[cfg(feature = "on")]\npub fn same(x: i32) -> i32 { x }',
    "../my-lib/src/macros.rs":
      "#[macro_export]\nmacro_rules! twice { ($x:expr) => { 2 * $crate::same($x) }; }",
  });
  const found = checked(project, "main:B=20,depth=4", "submit.rs", "--seeds", "1");
  expect(found).toMatchObject({
    buildError: null,
    passed: true,
    scores: [1147],
    comparison: { ties: 1 },
  });
});
