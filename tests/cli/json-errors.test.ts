import { expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { Project, until } from "../support/project.ts";

const errorWith = (text) => ({ error: { message: expect.stringContaining(text) } });

it.each([
  ["nosuch", "unknown command 'nosuch'"],
  ["run --nosuch", "unknown option '--nosuch'"],
  ["run --queu=redis://:secret@host", "unknown option '--queu=redis://host'"],
  ["run --jobs many", "--jobs: "],
  ["run --csv", "cannot be used with"],
  ["debug", "missing required argument"],
  ["show nosuch", "there are no runs"],
  ["run --config bad.toml", "bad.toml"],
  ["run --seeds 0", "no compiler today"],
])("`%s` has the same message and exit code under --json", (command, message) => {
  const project = contest("echo 1", {
    entry: 'build = ["sh", "-c", "echo no compiler today; exit 1"]',
    files: { "bad.toml": "[problem" },
  });
  const { status, stdout } = project.cli(...command.split(" "), "--json");
  expect({ status, document: JSON.parse(stdout) }).toEqual({
    status: 2,
    document: errorWith(message),
  });
  if (!command.endsWith("--csv"))
    expect(project.refusal(...command.split(" "))).toContain(
      `error: ${JSON.parse(stdout).error.message}`,
    );
});

it("a --json that is another flag's value asks for nothing", () => {
  expect(new Project().refusal("run", "nosuch", "--note", "--json")).toContain("nosuch");
});

it("a fault in seedbed itself is a document too, even if nothing catches it", () => {
  const project = contest("sleep 5", {
    files: {
      "fault.cjs": `if (process.argv.includes("--json"))
        setInterval(() => { if (process.listenerCount("uncaughtException")) null.field; }, 5).unref();`,
    },
  });
  project.env.NODE_OPTIONS = "--require ./fault.cjs";
  const { status, stdout } = project.newProcess("run", "--json");
  expect([status, JSON.parse(stdout)]).toEqual([3, errorWith("SEEDBED_DEBUG")]);
});

it("a build that Ctrl-C has ended gives a document", () => {
  const project = contest("echo 1", { entry: 'build = ["sh", "-c", "kill -INT $$"]' });
  const { status, stdout } = project.cli("run", "--json");
  expect([status, JSON.parse(stdout)]).toEqual([130, errorWith("interrupted")]);
});

it.each([
  ["a run", ["run"], "", "SIGINT", 130, [{ complete: false }]],
  ["a sweep", ["sweep", "--grid", "x=1"], "params = { x = 1 }", "SIGTERM", 143, [{}]],
])("%s that is stopped says so in its one document", async (_, args, entry, signal, code, runs) => {
  const project = contest("sh wait.sh", { entry });
  project.write({ "wait.sh": `touch '${project.path("started")}'; sleep 30` });
  const { child, done } = project.start(...args, "--seeds", "0", "--time-limit", "1m", "--json");
  await until(() => project.has("started"));
  child.kill(signal);
  const { status, stdout } = await done;
  expect(status).toBe(code);
  expect(JSON.parse(stdout)).toMatchObject({ ...errorWith(signal), runs });
});
