import { appendFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Project, solver, until } from "../support/project.ts";

/** Hangs on boards of 10 until the file `go` exists, and tells which version it is. */
const gated = (version) =>
  solver(
    `while (input.startsWith("10") && !existsSync("go")) await new Promise((done) => setTimeout(done, 10));
     context.metric("version", version); return " ";`,
    `import { existsSync } from "node:fs"; const version = ${version};`,
  );

async function stalled(project) {
  project.write({ "s.ts": gated(1) });
  const started = project.start(
    "run",
    "s.ts",
    "--seeds",
    "0-9",
    "--jobs",
    "1",
    "--time-limit",
    "2m",
  );
  await until(() => project.journalled() === 4);
  return started;
}

it.each([
  ["SIGINT", 130],
  ["SIGKILL", null],
])("after %s, resume runs only the rest, from the snapshot", async (signal, code) => {
  const project = new Project();
  const { child, done } = await stalled(project);
  child.kill(signal);
  expect((await done).status).toBe(code);
  const [before] = project.json("show").runs;
  expect([before.complete, before.cases.length]).toEqual([false, 4]);

  project.write({ "s.ts": gated(2), go: "", "seedbed.toml": "broken [" });
  const [after] = project.json("resume").runs;
  expect([after.id, after.complete, project.journalled()]).toEqual([before.id, true, 10]);
  expect(after.cases.slice(0, 4)).toEqual(before.cases);
  expect(after.cases.map(({ metrics }) => metrics.version)).toEqual(Array(10).fill(1));
  project.ok("source", "last", "--out", "old");
  expect(project.read("old/s.ts")).toBe(gated(1));
});

it("a run that is under way cannot be resumed a second time", async () => {
  const project = new Project();
  await stalled(project);
  expect(project.refusal("resume")).toContain("is being written by process");
});

it("a full disk stops the run, says so, and loses no finished case", () => {
  const project = new Project({ "s.ts": solver('return " ".repeat(3000);') });
  const { status, stderr } = project.withFileLimit(64, "run", "s.ts", "--seeds", "0-99");
  expect([status, stderr]).toEqual([
    3,
    expect.stringMatching(/cannot write .*data\.bin.*\n.*seedbed resume/),
  ]);
  const kept = project.cases("show");
  expect(kept.length).toBeGreaterThan(5);
  const cases = project.cases("resume");
  expect(cases).toHaveLength(100);
  expect(cases).toEqual(expect.arrayContaining(kept));
  for (const seed of ["0", "99"]) expect(project.ok("output", "last", seed)).toBe(" ".repeat(3000));
});

it("a torn last line is dropped, and a damaged one is reported and run again", () => {
  const project = new Project();
  project.ok("run", "noop", "--seeds", "0-3", "--jobs", "1");
  const [journal] = project.journals();
  project.write({ [journal]: project.read(journal).replace('{"seed":"1"', '{"seed:"1"') });
  appendFileSync(project.path(journal), '{"seed":"4","verd');
  expect(project.cli("show").stderr).toMatch(
    /^1 case not run.*\nwarning: .*journal\.jsonl: line 2 is damaged[^\n]*\n$/,
  );
  const [run] = project.json("resume", "--seeds", "2-5").runs;
  expect([run.seeds, run.complete, run.cases.length]).toEqual(["0-5", true, 6]);
});

it("a damaged or newer run does not hide the others", () => {
  const project = new Project();
  const ids = project.json("run", "noop", "noop", "noop", "--seeds", "0").runs.map(({ id }) => id);
  const header = (id) => `results/runs/${id}/run.json`;
  project.write({
    [header(ids[0])]: "{",
    [header(ids[1])]: project.read(header(ids[1])).replace('"format": 3', '"format": 99'),
  });
  const { stdout, stderr } = project.cli("list", "--json");
  expect(JSON.parse(stdout).runs.map(({ id }) => id)).toEqual([ids[2]]);
  expect(stderr).toContain("is damaged");
  expect(stderr).toContain("upgrade seedbed");
});

it("runs at once in one folder do not collide", async () => {
  const project = new Project();
  const all = [0, 1, 2].map(
    () => project.start("run", "noop", "--seeds", "0-199", "--jobs", "1").done,
  );
  expect((await Promise.all(all)).map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(project.json("list").runs.map(({ summary }) => summary.finished)).toEqual([200, 200, 200]);
});

it("a run records where it came from", () => {
  const project = new Project();
  const [run] = project.json(
    "run",
    "beam:width=2",
    "--seeds",
    "0",
    "--note",
    "first",
    "--memory-limit",
    "1GB",
  ).runs;
  expect(run).toMatchObject({
    format: 3,
    params: { width: 2, dedupe: true },
    timeLimitMs: 3000,
    memoryLimitMb: 1024,
    note: "first",
    git: null,
    machine: { node: process.versions.node },
    cases: [{ inputHash: "da44e6e311425a6102a8ef56f00a9644ae1f31ff2ae3dd4eae612a2c3a4797a6" }],
  });
});
