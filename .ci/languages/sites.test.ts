import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { checked } from "../../tests/support/bundles.ts";
import {
  CARGO,
  CPP,
  PYTHON,
  printing,
  programContest,
  RUSTC,
} from "../../tests/support/programs.ts";

const JUDGE = `${process.env.SEEDBED_CI_JUDGE}/bin`;
const [ATCODER, TOPCODER] = ['site = "atcoder"', 'site = "topcoder"'];
const check = (project, out) => checked(project, "main", out, "--seeds", "1");
const manifest = (name, more = "", edition = "2024") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "${edition}"\n${more}`;

/** Puts a program first on the PATH, under another name. */
function install(project, name, program) {
  project.write({ [`../bin/${name}`]: `#!/bin/sh\nexec '${program}' "$@"\n` });
  chmodSync(project.path(`../bin/${name}`), 0o755);
  project.env.PATH = `${project.path("../bin")}:${project.env.PATH}`;
}

/** A folder with AtCoder's tools and no config. */
function atCoderFolder(files) {
  const project = programContest("", {
    "tools/README.md": "https://img.atcoder.jp/ahc999/a.html",
    "tools/in/0000.txt": "3",
    "tools/vis.py": "import sys\nprint('Score =', open(sys.argv[2]).read())",
    ...files,
  });
  project.init = () => project.ok("init", "--force", "--objective", "max", "--time-limit", "5s");
  return project;
}

describe("C++ for AtCoder", () => {
  it("is built by init, and checked, with GCC 15 and all the site's flags", () => {
    const project = atCoderFolder({
      "main.cpp":
        '#include <iostream>\n#include <print>\nint main() { int n; std::cin >> n; volatile int unset[99]; std::println("{}", n + unset[n] + ONLINE_JUDGE); }',
    });
    install(project, "g++", `${JUDGE}/x86_64-conda-linux-gnu-g++`);
    project.init();
    expect(project.read("seedbed.toml")).toMatch(
      /site = "atcoder"[\s\S]*gnu\+\+23.*auto-var-init=zero.*ops-limit/,
    );
    project.ok("run");
    const found = checked(project, "last", "submit.cpp");
    expect(found).toMatchObject({ passed: true, kind: "exact", site: "atcoder", scores: [4] });
    expect(found.unmet.join()).toMatch(/^(GCC 15\.2 \(here: 15\.\d+\))?$/);
  });

  it("is built by init with the flags that clang takes, and checked with GCC", () => {
    const project = atCoderFolder({
      "main.cpp": printing("n + one()", '#include "one.hpp"\n#include "one.hpp"'),
      "one.hpp": "#pragma once\ninline int one() { return 1; }",
    });
    for (const name of ["g++", "g++-12"]) install(project, name, "clang++");
    project.init();
    expect(project.read("seedbed.toml")).toMatch(/constexpr-depth/);
    expect(project.read("seedbed.toml")).not.toMatch(/constexpr-ops-limit/);
    project.ok("run");
    const byClang = checked(project, "last", "submit.cpp");
    expect(byClang).toMatchObject({ passed: true, kind: "exact", scores: [4] });
    expect(byClang.unmet.join()).toMatch(/GCC 15.2 \(here: clang \d/);
    install(project, "g++-15", `${JUDGE}/x86_64-conda-linux-gnu-g++`);
    expect(checked(project, "last", "submit.cpp").unmet.join()).not.toMatch(
      /clang|here: 12|constexpr/,
    );
  });

  it("gets the site's flags through make", () => {
    const project = atCoderFolder({
      "main.cpp": printing("n + K + ATCODER"),
      Makefile: "main: main.cpp\n\t$(CXX) -O2 -DK=10 -o main main.cpp\n",
    });
    project.init();
    expect(project.read("seedbed.toml")).toMatch(/"make", "main", "CXX=g\+\+ -std=gnu\+\+23/);
    expect(project.cases("run")[0].score).toBe(14);
  });

  it("fails where the site limits constexpr work, in a config that names no site", () => {
    const table =
      "constexpr long T = [] { long x = 0; for (int i = 0; i < 1000; i++) for (int k = 0; k < 500; k++) x += k; return x; }();";
    const project = programContest(CPP, {
      "main.cpp": printing("T", table),
      "tools/README.md": "https://img.atcoder.jp/ahc999/",
    });
    expect(check(project, "submit.cpp")).toMatchObject({
      status: 1,
      site: "atcoder",
      buildError: expect.stringContaining("2097152"),
    });
  });
});

describe("C++ for Topcoder", () => {
  it("has ac-library inlined", () => {
    const project = programContest(
      CPP.replace('"-O2"', '"-I", "acl"'),
      {
        "main.cpp": printing(
          "dsu",
          "#if __has_include(<atcoder/dsu>)\n#include <atcoder/dsu>\n#endif",
        ),
        "acl/atcoder/dsu": "#pragma once\nconst int dsu = 7;",
      },
      TOPCODER,
    );
    expect(check(project, "submit.cpp")).toMatchObject({
      passed: true,
      kind: "exact",
      scores: [7],
    });
    expect(project.read("submit.cpp")).not.toContain("<atcoder");
  });

  it("fails with AVX2 code", () => {
    const project = programContest(
      CPP.replace('"-O2"', '"-mavx2"'),
      {
        "main.cpp": printing(
          "_mm256_extract_epi32(_mm256_add_epi32(_mm256_set1_epi32(n), _mm256_set1_epi32(n)), 0)",
          "#include <immintrin.h>",
        ),
      },
      TOPCODER,
    );
    expect(check(project, "submit.cpp")).toMatchObject({
      status: 1,
      buildError: expect.stringContaining("_mm256_add_epi32"),
    });
  });
});

describe("Rust", () => {
  it("is built with edition 2024 and, on AtCoder, its cfg", () => {
    const project = programContest(
      RUSTC,
      { "main.rs": 'fn gen() -> u32 { 1 }\nfn main() { println!("{}", gen()); }' },
      ATCODER,
    );
    expect(check(project, "submit.rs").buildError).toMatch(
      /reserved keyword[\s\S]*Your build has edition 2021/,
    );
    project.write({ "main.rs": 'fn main() { assert!(!cfg!(atcoder)); println!("1"); }' });
    expect(check(project, "submit.rs")).toMatchObject({ fault: "case", scores: ["RE"] });
  });

  it("has its default features and a crate from git, but not the feature `local`", () => {
    const project = programContest(
      CARGO.replace('"--offline"', '"--features", "local"'),
      {
        "../mylib/Cargo.toml": manifest("mylib", "", "2018"),
        "../mylib/src/lib.rs":
          "#[macro_export]\nmacro_rules! seven { () => { $crate::six() + 1 }; }\npub fn six() -> u32 { let gen = 6; gen }",
        "src/main.rs":
          '#[macro_use]\nextern crate mylib;\nmod inner { pub fn f() -> u32 { seven!() } }\nfn main() {\n#[cfg(feature = "local")]\neprintln!("here");\nprintln!("{}", inner::f() + if cfg!(feature = "deep") { 100 } else { 0 }); }',
      },
      TOPCODER,
    );
    const library = project.path("../mylib");
    spawnSync(
      "sh",
      [
        "-c",
        "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a",
      ],
      { cwd: library },
    );
    project.env.RUSTUP_HOME ??= `${process.env.HOME}/.rustup`;
    project.env.CARGO_HOME = project.path("../.cargo-home");
    project.write({
      "Cargo.toml": manifest(
        "ahc",
        `[dependencies]\nmylib = { git = "file://${library}" }\n[features]\ndefault = ["deep"]\ndeep = []\nlocal = []\n`,
      ),
    });
    expect(check(project, "submit.rs")).toMatchObject({
      passed: true,
      kind: "exact",
      lost: ["the feature local"],
      scores: [107],
    });
  });

  it("gets the site's version of a published crate; one that the site lacks is inlined, or refused by name", () => {
    const published = (name, version, code, more = "") => ({
      [`../vendor/${name}-${version}/Cargo.toml`]: manifest(name, more).replace("0.1.0", version),
      [`../vendor/${name}-${version}/.cargo-checksum.json`]: '{"files":{}}',
      [`../vendor/${name}-${version}/src/lib.rs`]: code,
    });
    const project = programContest(
      CARGO,
      {
        ...published("either", "1.0.0", "pub const OLD: u32 = 1; pub const BOTH: u32 = 2;"),
        ...published("either", "1.15.0", "pub const BOTH: u32 = 2;"),
        ...published("rare", "1.0.0", "pub const RARE: u32 = 10;"),
        ...published(
          "magic",
          "1.0.0",
          "#[proc_macro] pub fn same(x: proc_macro::TokenStream) -> proc_macro::TokenStream { x }",
          "[lib]\nproc-macro = true",
        ),
        "../.cargo/config.toml":
          '[source.crates-io]\nreplace-with = "here"\n[source.here]\ndirectory = "vendor"',
        "Cargo.toml": manifest(
          "ahc",
          '[dependencies]\neither = "=1.0.0"\nrare = "1"\nmagic = "1"\n',
        ),
      },
      ATCODER,
    );
    const print = (expression) =>
      project.write({ "src/main.rs": `fn main() { println!("{}", ${expression}); }` });
    print("either::BOTH + rare::RARE");
    expect(check(project, "submit.rs")).toMatchObject({
      passed: true,
      kind: "exact",
      scores: [12],
    });
    expect(project.read("submit.rs").match(/const \w+/g)).toEqual(["const RARE"]);
    print("either::OLD");
    expect(check(project, "submit.rs").buildError).toMatch(
      /OLD[\s\S]*AtCoder has either 1.15.0 \(here: 1.0.0\)/,
    );
    project.write({
      ...published("rand", "0.7.3", "pub const SIX: u32 = 6;"),
      "Cargo.toml": `${project.read("Cargo.toml")}rand = "0.7"\n`,
    });
    print("rand::SIX");
    expect(check(project, "submit.rs").buildError).toContain(
      "AtCoder has rand 0.9.2 (here: 0.7.3)",
    );
    print("magic::same!(1)");
    expect(project.refusal("bundle", "main", "--out", "submit.rs")).toContain(
      "the crate magic has procedural macros",
    );
  });
});

describe("Python", () => {
  const withJudgesPython = (files, site) => {
    const project = programContest(PYTHON, files, site);
    project.env.PATH = `${JUDGE}:${project.env.PATH}`;
    return project;
  };

  it("may have a module with Numba's cache, which AtCoder's first run fills", () => {
    const project = withJudgesPython(
      {
        "main.py":
          "from fast import twice\nprint(twice(int(input())) + 100 * len(twice.stats.cache_hits))",
        "fast.py":
          'from numba import njit\n\n@njit("i8(i8)", cache=True)\ndef twice(x):\n    return 2 * x\n',
      },
      ATCODER,
    );
    const found = checked(project, "main", "submit.py", "--seeds", "1", "--time-limit", "60s");
    expect(found).toMatchObject({
      failed: [],
      scores: [102],
      unmet: ["its version of numba (here: yours)"],
    });
  });

  it("has no package on Topcoder", () => {
    const project = withJudgesPython({ "main.py": "import numpy\nprint(1)" }, TOPCODER);
    expect(project.refusal("bundle", "main", "--out", "submit.py")).toMatch(
      /imports numpy \(main.py:1\).*Topcoder/s,
    );
    project.write({ "main.py": "if True:\n    import numpy\nprint(1)" });
    const [{ message }] = check(project, "submit.py").cases;
    expect(message).toContain("No module named 'numpy': the judge does not have it");
  });

  it("has a plain package that the site lacks inlined", () => {
    const project = programContest(
      PYTHON,
      {
        "main.py": "from tiny import seven\nprint(seven)",
        "../site-packages/tiny/__init__.py": "from .core import seven",
        "../site-packages/tiny/core.py": "seven = 7",
      },
      TOPCODER,
    );
    project.env.PYTHONPATH = project.path("../site-packages");
    expect(check(project, "submit.py")).toMatchObject({ passed: true, kind: "exact", scores: [7] });
  });
});
