import { readdirSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { printing } from "../support/programs.ts";
import { Project } from "../support/project.ts";

describe("init --template", () => {
  it("adds a solver to a config that is there, and changes nothing else", () => {
    const config =
      '\uFEFF[problem]\r\nname = "c"\r\nobjective = "min"\r\ntime_limit = "200ms"\r\ninputs = "in/{seed}.txt"\r\n[solvers.main]\r\ncommand = ["./a"]';
    const project = new Project({ "seedbed.toml": config });
    project.ok("init", "--template", "cpp-beam");
    const added = project.read("seedbed.toml");
    expect(added.slice(0, config.length)).toBe(config);
    expect(added.slice(config.length)).toMatch(/^\n\[solvers\.beam\]\nbuild = .*"beam\.cpp"/);
    expect(project.read("beam.cpp")).toContain("CONTEST_MS = 200;");
    expect(project.refusal("init", "--template", "cpp-beam")).toContain("that name is taken");
    expect(project.refusal("init", "--template", "cpp-anneal", "--scale", "raw")).toContain(
      "--force",
    );
    expect(project.read("seedbed.toml")).toBe(added);
  });

  it("replaces no file, and gives way to a real contest", () => {
    const project = new Project({ "main.cpp": printing("n") });
    expect(project.refusal("init", "--template", "cpp-bean")).toContain("cpp-beam");
    expect(project.refusal("init", "--template", "cpp-beam", "--solver", "main.cpp")).toContain(
      "--solver",
    );
    expect(
      project.ok("init", "--template", "cpp-beam", "--time-limit", "3s", "--verbose"),
    ).toContain('"main", "beam.cpp"');
    expect(project.read("main.cpp")).toBe(printing("n"));
    expect(project.read("beam.cpp")).toContain("CONTEST_MS = 3000;");
    project.write({ "beam.cpp": `${project.read("beam.cpp")}// edited\n` });
    expect(project.refusal("init", "--template", "cpp-beam")).toContain("Rename beam.cpp");
    rmSync(project.path("main.cpp"));
    project.write({ "tools/in/0000.txt": "1\n" });
    const config = project.ok("init", "--verbose");
    expect(config).toMatch(/inputs = "tools\/in[\s\S]*beam.cpp/);
    expect(config).not.toContain("problem.ts");
  });
});

it("init --template copies a library once, and never over a file of the user's", () => {
  const project = new Project({ "seedbed.py": "# mine\n" });
  expect(project.refusal("init", "--template", "python-anneal")).toContain(
    "needs the name seedbed.py",
  );
  expect(readdirSync(project.folder)).toEqual(["seedbed.py"]);
  rmSync(project.path("seedbed.py"));
  project.ok("init", "--template", "python-anneal", "--time-limit", "3s");
  expect(project.read("main.py")).toContain("CONTEST_MS = 3000 ");
  const edited = `${project.read("seedbed.py")}# edited\n`;
  project.write({ "seedbed.py": edited });
  project.ok("init", "--template", "python-anneal");
  expect([project.has("anneal.py"), project.read("seedbed.py")]).toEqual([true, edited]);
});

it.each([
  [[], "seedbed.hpp"],
  [["rust"], "seedbed"],
  [["python"], "seedbed.py"],
])("include-path %j names the folder of %s", (words, name) => {
  expect(readdirSync(new Project().ok("include-path", ...words).trimEnd())).toContain(name);
});
