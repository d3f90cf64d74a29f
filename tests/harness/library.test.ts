import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import * as library from "../../harness/index.ts";
import { COMMANDS } from "../../harness/options/commands.ts";
import { contest } from "../support/contest.ts";
import { ROOT } from "../support/project.ts";
import { fakeRun } from "../support/runs.ts";

const seedbed = { ...library };

it("every command is a function", () => {
  const names = Object.keys(COMMANDS).map((command) =>
    command.replace("import", "importRuns").replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
  );
  expect(names.filter((name) => typeof seedbed[name] !== "function")).toEqual([]);
});

it("the functions take one object of options, and return what the commands print", async () => {
  const project = contest("echo $((n + X))", {
    entry: "params = { x = 1 }",
    files: { answer: "4" },
  });
  const place = { config: project.path("seedbed.toml"), results: project.path("results") };
  const [input] = await seedbed.gen({ ...place, seeds: "3", out: project.path("in") });
  expect(
    await seedbed.score({ ...place, input: input.file, output: project.path("answer") }),
  ).toMatchObject({ verdict: "OK", score: 4 });
  expect(await seedbed.solvers(place)).toMatchObject([{ name: "main", params: { x: 1 } }]);

  const runs = await seedbed.run({ ...place, solvers: ["main", "main:x=0"], seeds: "0-7" });
  const [first, second] = runs.map(({ header }) => header.id);
  expect((await seedbed.compare(place)).comparisons).toMatchObject([
    { run: second, conclusion: "better" },
  ]);
  expect(seedbed.rank(runs).ranked.map(({ run }) => run)).toEqual(runs.toReversed());
  expect((await seedbed.list(place)).runs.map(({ best }) => best)).toEqual([false, true]);
  expect(
    String(seedbed.bytesOf((await seedbed.output({ ...place, run: first, seed: "0" })).payload)),
  ).toBe("11\n");
  expect(
    (await seedbed.source({ ...place, run: first, out: project.path("back") })).files,
  ).toContain(project.path("back/main.sh"));
  expect(await seedbed.exclude({ ...place, runs: ["best"] })).toEqual([second]);
  expect((await seedbed.show({ ...place, runs: ["best"] })).runs[0].header.id).toBe(first);
  expect((await seedbed.prune({ ...place, runs: [second] })).pruned).toMatchObject([
    { id: second },
  ]);

  const { study } = await seedbed.sweep({ ...place, grid: ["x=1,2"], seeds: "0" });
  expect(await seedbed.show({ ...place, runs: [study.id] })).toMatchObject({
    kind: "sweep",
    complete: true,
  });
  const server = await seedbed.view(place);
  expect(await (await fetch(`${server.url}page/catalogue?problem=toy`)).text()).toContain(first);
  await server.close();
});

it.each([
  ["run", { timeLimitMs: Number.NaN }, "timeLimitMs: expected a number of milliseconds"],
  ["run", { memoryLimitMb: -1 }, "memoryLimitMb"],
  ["run", { steps: 1.5 }, "steps: expected a whole number"],
  ["run", { solvers: "beam" }, "solvers: expected a list"],
  ["run", { seeds: 5 }, "seeds: expected text"],
  ["run", "beam", "expected an object of options"],
  ["sweep", { margin: 5 }, "margin: expected a share"],
  ["tune", { budget: 100 }, "budget: expected { cases: N }"],
  ["compare", { scale: "relativ" }, 'did you mean "relative"'],
  ["prune", { keep: -1 }, "keep"],
  ["output", { run: "last" }, "the option seed is missing"],
  ["init", { objective: "maximum" }, "objective"],
  ["view", { port: 70_000 }, "port"],
  ["gen", { seed: "1" }, 'unknown option "seed"; did you mean "seeds"'],
  ["list", { grid: ["x=1"], port: 1 }, 'unknown option "grid"'],
  ["bundle", { solver: "beam", seeds: "0" }, "--seeds goes with --check"],
])("%s refuses %j", async (name, options, message) => {
  const error = await seedbed[name](options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(seedbed.UsageError);
  expect(error.message).toContain(message);
});

it("runs in memory get the same checks", () => {
  expect(() => seedbed.compare([fakeRun([1]), fakeRun([2])], { scale: "relativ" })).toThrow(
    seedbed.UsageError,
  );
  expect(() => seedbed.rank([fakeRun([1])], { scale: "relativ" })).toThrow(seedbed.UsageError);
});

it("importing the package changes nothing in the process", () => {
  const entry = JSON.stringify(pathToFileURL(join(ROOT, "dist/harness/index.js")).href);
  const program = `const state = () => JSON.stringify([process.env, process.eventNames(), process.cwd()]);
    const before = state(); await import(${entry}); console.log(state() === before);`;
  const env = { ...process.env, SEEDBED_QUEUE_PASSWORD: "secret" };
  expect(
    execFileSync(process.execPath, ["--input-type=module", "-e", program], {
      env,
      encoding: "utf8",
    }),
  ).toBe("true\n");
});
