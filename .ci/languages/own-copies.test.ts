import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { checked } from "../../tests/support/bundles.ts";
import { CARGO, CPP, PYTHON, printing, programContest } from "../../tests/support/programs.ts";

const ATCODER = 'site = "atcoder"';
const SMALL = '\n[bundle]\nsize_limit = "8KB"';
const check = (project, out) => checked(project, "main", out, "--seeds", "1");

describe("a header of the user's with the name of a site's", () => {
  const entry = CPP.replace('"-O2"', '"-I", "../lib"');
  const files = {
    "main.cpp": printing("dsu + mine", "#include <atcoder/dsu>\n#include <boost/mine.hpp>"),
    "../lib/atcoder/dsu": '#include "atcoder/dsu.hpp"',
    "../lib/atcoder/dsu.hpp": "const int dsu = 1;",
    "../lib/boost/mine.hpp": '#include "part.hpp"',
    "../lib/boost/part.hpp": "const int mine = 2;",
  };

  it.each([ATCODER, ""])("is inlined as the run had it, with %j", (site) => {
    const project = programContest(entry, files, site);
    project.ok("run", "--seeds", "1");
    project.write({ "../lib/atcoder/dsu.hpp": "const int dsu = 100;" });
    expect(checked(project, "last", "submit.cpp")).toMatchObject({ kind: "exact", scores: [3] });
    expect(project.read("submit.cpp").match(/#include.*/g)).toEqual(["#include <cstdio>"]);
  });

  it("is left to the site only if it is too large, and then the check is not exact", () => {
    const large = `const int mine = sizeof "${"x".repeat(9000)}";`;
    const project = programContest(
      entry + SMALL,
      { ...files, "../lib/boost/part.hpp": large },
      ATCODER,
    );
    expect(check(project, "submit.cpp")).toMatchObject({
      passed: true,
      kind: "conditional",
      copies: ["boost"],
      stderr: expect.stringContaining("your copy of boost"),
    });
    expect(project.read("submit.cpp")).toMatch(/const int dsu = 1;\s+#include <boost\/mine.hpp>/);
  });
});

it("a patched crate is inlined with the site's crates that use it, or else refused", () => {
  const crate = (folder, name, version, code, more = "") => ({
    [`${folder}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "${version}"\nedition = "2021"\n${more}`,
    [`${folder}/.cargo-checksum.json`]: '{"files":{}}',
    [`${folder}/src/lib.rs`]: code,
  });
  const project = programContest(
    CARGO,
    {
      ...crate(
        "../vendor/itertools",
        "itertools",
        "0.14.0",
        "pub const K: u32 = either::K;",
        '[dependencies]\neither = "1"',
      ),
      ...crate("../vendor/either", "either", "1.15.0", "pub const K: u32 = 1;"),
      ...crate("../either", "either", "1.15.0", "pub const K: u32 = 2;"),
      ...crate(
        "../argio",
        "argio",
        "0.2.0",
        "#[proc_macro] pub fn same(x: proc_macro::TokenStream) -> proc_macro::TokenStream { x }",
        "[lib]\nproc-macro = true",
      ),
      "../.cargo/config.toml":
        '[source.crates-io]\nreplace-with = "here"\n[source.here]\ndirectory = "vendor"',
      "Cargo.toml":
        '[package]\nname = "ahc"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\nitertools = "0.14"\nargio = { path = "../argio" }\n[patch.crates-io]\neither = { path = "../either" }',
      "src/main.rs": 'fn main() { println!("{}", itertools::K); }',
    },
    ATCODER,
  );
  expect(check(project, "submit.rs")).toMatchObject({ passed: true, kind: "exact", scores: [2] });
  project.write({ "src/main.rs": 'fn main() { println!("{}", argio::same!(1)); }' });
  expect(project.refusal("bundle", "main", "--out", "submit.rs").replace(/\s+/g, " ")).toMatch(
    /argio has procedural macros.*AtCoder does not have your copy of it/,
  );
});

it("a Python package is left to the site only as pip has fetched it", () => {
  const installed = (name, code, now = code) => ({
    [`../site-packages/${name}/__init__.py`]: now,
    [`../site-packages/${name}-1.dist-info/RECORD`]: `${name}/__init__.py,sha256=${createHash("sha256").update(code).digest("base64url")},1\n`,
  });
  const project = programContest(
    PYTHON + SMALL,
    {
      "main.py":
        "import atcoder, mpmath, pytz, six, sympy\nprint(atcoder.K + mpmath.K + pytz.K + six.K + sympy.K)",
      "six.py": "K = 1",
      ...installed("atcoder", "K = 0", "K = 10"),
      ...installed("mpmath", "K = 100"),
      "../site-packages/mpmath-1.dist-info/direct_url.json": "{}",
      ...installed("pytz", "K = 1000"),
      ...installed("sympy", "K = 0", `K = 10000 # ${"x".repeat(9000)}`),
    },
    ATCODER,
  );
  project.env.PYTHONPATH = project.path("../site-packages");
  const { stderr } = project.cli("bundle", "main", "--out", "submit.py");
  expect(project.read("submit.py").match(/(?<=_seedbed\.add\(")\w+/g)).toEqual([
    "atcoder",
    "mpmath",
    "six",
  ]);
  expect(stderr.match(/your copy of \w+/g)).toEqual(["your copy of sympy"]);
});
