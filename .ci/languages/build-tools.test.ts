/** What seedbed learns by asking the compiler, make, CMake and cargo. */

import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { survey } from "../../tests/support/init.ts";
import { printing, programContest, scoreOf } from "../../tests/support/programs.ts";

const MAIN = "#include <cstdio>\nint main() { return getchar(); }";
const calling = (top) => `${top}\nint main() { return beam(); }`;
const CMAKE = "cmake_minimum_required(VERSION 3.14)\nproject(ahc CXX)\n";
const crate = (name, more = "") => `[package]\nname = "${name}"\nversion = "0.1.0"\n${more}`;
const listing = ({ folder }) =>
  readdirSync(folder, { recursive: true }).filter((name) => !/^(results|\.turns)/.test(name));

describe("init", () => {
  it.each([
    [
      "several files, of which the linker needs some",
      {
        "src/main.cpp": calling('#include "beam.hpp"'),
        "include/beam.hpp": "int beam();",
        "src/beam.cpp": "int deep();\nint beam() { return deep(); }",
        "src/a-old-beam.cpp": "int beam() { return 0; }",
        "src/below.cpp": "int deep() { return 1; }",
        "src/snippet.cpp": "int unused() {",
      },
      "-I include -o main src/main.cpp src/beam.cpp src/below.cpp; ./main",
    ],
    [
      "a part that is included, by a macro",
      {
        "main.cpp": calling('#define P "part.cpp"\n#include P'),
        "part.cpp": "int beam() { return 1; }",
      },
      "-O2 -o main main.cpp; ./main",
    ],
    [
      "a header that is named from the top",
      { "src/main.cpp": calling("#include <lib/beam.hpp>"), "lib/beam.hpp": "int beam();" },
      "-I . -o main src/main.cpp; ./main",
    ],
    [
      "ac-library, and a file with a standard header's name",
      {
        "main.cpp": `#include <atcoder/all>\n${MAIN}`,
        "lib/ac-library/atcoder/all": "",
        "x/cstdio": "",
      },
      "-O2 -I lib/ac-library -o main main.cpp; ./main",
    ],
    [
      "a Makefile with functions and conditions",
      {
        "src/a.cpp": MAIN,
        Makefile:
          "SRC = $(shell find src -name '*.cpp')\nifdef DEBUG\nCXXFLAGS = -DDEBUG\nelse\nCXXFLAGS = -O3\nendif\nall: bin/a\nrun: bin/a\n\t./$<\nbin/a: $(SRC:.cpp=.o)\r\n\t$(CXX) -o $@ $^\n",
      },
      "make bin/a; bin/a",
    ],
    [
      "a Makefile for debugging",
      { "a.cpp": MAIN, Makefile: "a: a.cpp\n\tg++ -O2 -fsanitize=address -o a a.cpp\n" },
      "-O2 -o main a.cpp; ./main",
    ],
    [
      "a Makefile that does more than build",
      { "a.cpp": MAIN, Makefile: "a: a.cpp\n\tg++ -O2 -o a a.cpp\n\t./a < in\n" },
      "-O2 -o main a.cpp; ./main",
    ],
    [
      "CMake, with a place and a name for the program",
      {
        "main.cpp": MAIN,
        "CMakeLists.txt": `${CMAKE}set(CMAKE_RUNTIME_OUTPUT_DIRECTORY \${CMAKE_SOURCE_DIR}/bin)\nadd_executable(ahc main.cpp)\nset_target_properties(ahc PROPERTIES OUTPUT_NAME solver)`,
      },
      "--build build/cmake --target ahc; bin/solver",
    ],
    [
      "a Cargo workspace, beside a helper",
      {
        "Cargo.toml": '[workspace]\nmembers = ["app"]',
        "app/Cargo.toml": crate("app"),
        "app/src/main.rs": "fn main() {}",
        "combine.py": "pass",
      },
      "--manifest-path app/Cargo.toml --target-dir target --bin app; target/release/app",
    ],
    [
      "a program that [[bin]] names",
      {
        "Cargo.toml": crate("x", '[[bin]]\nname = "ahc099-a"\npath = "src/bin/a.rs"'),
        "src/bin/a.rs": "fn main() {}",
      },
      "--bin ahc099-a; target/release/ahc099-a",
    ],
  ])("builds %s, and writes only the config", async (_name, files, end) => {
    const { solvers, project } = await survey({ "in/0.txt": "1", ...files });
    const { build, command } = solvers.main;
    expect(`${build.flat().join(" ")}; ${command}`.slice(-end.length)).toBe(end);
    const own = [...Object.keys(files), "in/0.txt", "seedbed.toml"];
    const isOwn = (name) => own.some((file) => `${file}/`.startsWith(`${name}/`));
    expect(listing(project).filter((name) => !isOwn(name))).toEqual([]);
  });

  it("runs no recipe of a Makefile", async () => {
    const { project } = await survey({});
    const mark = `touch "${project.path("submitted")}"`;
    const Makefile = `send:\n\t$(MAKE) a && ${mark}\nnow:\n\t@+${mark}\na: a.cpp\n\tg++ -O2 -o a a.cpp\n`;
    const { solvers } = await survey({ "a.cpp": MAIN, Makefile });
    expect([solvers.main.build, project.has("submitted")]).toEqual([["make", "a"], false]);
  });
});

it("make is asked without a change to the folder, also through a second make and a file above", () => {
  const project = programContest('build = ["make"]\ncommand = ["src/main"]', {
    Makefile: "$(shell mkdir -p obj)\nall:\n\t$(MAKE) -C src\n",
    "src/Makefile":
      "include ../../flags.mk\nmain: main.cpp\n\tg++ $(FLAGS) -o main main.cpp\nmain.d: main.cpp\n\tg++ -MM $< > $@\n-include main.d\n",
    "../flags.mk": "FLAGS = -DW=4\n",
    "src/main.cpp": printing("W + K", "const int K = 2; // @tune 1..9"),
  });
  const before = listing(project);
  expect(project.ok("solvers")).toMatch(/\bK\b/);
  expect(listing(project)).toEqual(before);
  project.ok("bundle", "main", "--out", "submit.cpp");
  expect(project.read("submit.cpp")).toContain("#define W 4");
});

it.each([
  ["its steps", '[["cmake", "-B", "build"], ["cmake", "--build", "build"]]'],
  ["a script", '["sh", "-c", "mkdir -p build && cd build && cmake .. && make"]'],
  ["a preset", '[["cmake", "--preset", "fast"], ["cmake", "--build", "build"]]'],
])("a bundle has the definitions and the libraries that CMake uses, by %s", (_name, build) => {
  const lists = (condition) =>
    `${CMAKE}option(QUICK "" OFF)\nadd_library(part part.cpp)\nadd_executable(main main.cpp)\ntarget_link_libraries(main part)\nif(${condition})\ntarget_compile_definitions(main PRIVATE QUICK)\nendif()\n`;
  const project = programContest(`build = ${build}\ncommand = ["build/main"]\nfiles = ["*.json"]`, {
    "CMakeLists.txt": lists("QUICK"),
    "CMakePresets.json":
      '{"version": 3, "configurePresets": [{"name": "fast", "binaryDir": "build"}]}',
    "main.cpp": printing(
      "W + part()",
      "int part();\n#ifdef QUICK\n#define W 1\n#else\n#define W 100\n#endif",
    ),
    "part.cpp": "int part() { return 5; }",
  });
  const bundled = () => {
    project.ok("bundle", "main", "--out", "submit.cpp");
    return project.read("submit.cpp");
  };
  expect(scoreOf(project)).toBe(105);
  expect(bundled()).toMatch(/^(?![\s\S]*#define QUICK)[\s\S]*return 5;/);
  project.write({ "CMakeLists.txt": lists("NOT QUICK") });
  expect(bundled()).toContain("#define QUICK 1");
});

it("cargo is asked without a change to the folder", () => {
  const entry =
    'build = ["cargo", "build", "--release", "-p", "b"]\ncommand = ["target/release/main"]';
  const member = (name, constant) => ({
    [`${name}/Cargo.toml`]: crate(name),
    [`${name}/src/bin/main.rs`]: `const ${constant}: i32 = 1; // @tune 1..9\nfn main() {}`,
  });
  const project = programContest(entry, {
    "Cargo.toml": '[workspace]\nmembers = ["a", "b"]',
    ...member("a", "OTHER"),
    ...member("b", "WIDTH"),
  });
  const before = listing(project);
  expect(project.ok("solvers")).toContain("WIDTH");
  expect(listing(project)).toEqual(before);
});
