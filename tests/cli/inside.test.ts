import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { describe, expect, it } from "vitest";
import { checked } from "../support/bundles.ts";
import { Project, solver } from "../support/project.ts";

describe("a bundle", () => {
  const judge = (code, input, type) => {
    const { folder } = new Project({ "main.js": code, "package.json": JSON.stringify({ type }) });
    return spawnSync(process.execPath, ["main.js"], { cwd: folder, input, encoding: "utf8" });
  };

  it.each(["commonjs", "module"])(
    "gives, as %s under plain node, the answer of the thread",
    (type) => {
      const project = new Project();
      const args = ["tree-beam:width=50", "--steps", "200000"];
      project.ok("run", ...args, "--seeds", "1");
      expect(project.json("bundle", ...args, "--out", "main.js").bytes).toBeLessThan(512 * 1024);
      const { stdout, status } = judge(
        project.read("main.js"),
        project.ok("gen", "--seeds", "1"),
        type,
      );
      expect([status, stdout]).toEqual([0, project.ok("output", "last", "1")]);
    },
  );

  it("has a user's parameters built in, logs to stderr, and counts from the process's start", () => {
    const project = new Project({
      "s.ts": `import { EOL } from "node:os"; import { defineSolver } from "seedbed/search";
        export default defineSolver({ params: { word: "a" }, solve(input, { params, deadline }) {
          console.log("noise"); setInterval(() => {}, 1000);
          return [input, params.word, Math.round((deadline.remainingMs() + performance.now()) / 10), EOL].join();
        } });`,
    });
    project.ok("bundle", 's.ts:word="$&`', "--time-limit", "60s", "--out", "main.js");
    const { stdout, stderr } = judge(project.read("main.js"), "in", "commonjs");
    expect([stdout, stderr]).toEqual([
      expect.stringMatching(/^in,"\$&`,56(39|4\d),\n$/),
      "noise\n",
    ]);
  });

  it("is refused past 512 KiB, and never overwrites its own source", () => {
    const project = new Project({
      "big.js": solver(`return "${randomBytes(300_000).toString("hex")}";`),
      "main.js": solver('return "";'),
    });
    expect(project.refusal("bundle", "big.js", "--out", "out.js")).toContain("512 KiB");
    expect(project.refusal("bundle", "main.js", "--out", "main.js")).toContain(
      "seedbed did not write it",
    );
  });
});

it("--profile names the hottest function with its file and line, and saves a profile", () => {
  const project = new Project({
    "lib.ts":
      "// a comment\n\nexport function spin(): number {\n  let x = 0;\n  for (let i = 0; i < 2e8; i++) x = (x + i) | 0;\n  return x;\n}",
    "s.ts": solver('context.metric("x", spin()); return "";', 'import { spin } from "./lib";'),
  });
  const [{ functions, file }] = project.json(
    "run",
    "s.ts",
    "--seeds",
    "0-1",
    "--profile",
    "--time-limit",
    "30s",
  ).profiles;
  expect(functions[0]).toMatchObject({ name: "spin", file: "lib.ts", line: 3 });
  const { nodes, samples } = JSON.parse(project.read(file));
  expect(samples).toContain(nodes.find(({ callFrame }) => callFrame.functionName === "spin").id);
});

it("the journal keeps a solver's metrics and its best score over time, even after a TLE", () => {
  const body = `for (let score = 1; score <= 5000; score++) context.best(score);
    context.metric("phase", "late"); while (input[0] === "7"); return "";`;
  const project = new Project({ "s.ts": solver(body) });
  project.ok("run", "s.ts", "--seeds", "0-1", "--time-limit", "500ms");
  for (const { metrics, trace } of project.cases("show")) {
    expect([metrics.phase, trace[0][1], trace.at(-1)[1]]).toEqual(["late", 1, 5000]);
    expect(trace.length).toBeLessThanOrEqual(64);
  }
});

it("a module is bundled from a run, and checked", () => {
  const project = new Project({ "my.ts": solver('return "";') });
  const { id } = project.json("run", "my.ts", "--seeds", "0-1").runs[0];
  project.write({ "my.ts": "broken" });
  expect(checked(project, id, "main.js")).toMatchObject({
    passed: true,
    baseline: id,
    comparison: { ties: 2 },
  });
  expect(project.read("main.js")).toMatch(`from run ${id}.`);
});
