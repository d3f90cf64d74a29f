import { mkdirSync, readdirSync, statSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { describe, expect, it } from "vitest";
import { contest } from "../../tests/support/contest.ts";
import { CPP, printing, programContest } from "../../tests/support/programs.ts";
import { Project, scores, until } from "../../tests/support/project.ts";
import { startHosts } from "../support/hosts.ts";

const LONG = ["--seeds", "0-5", "--time-limit", "2m", "--jobs", "1"];
/** On a host, a case waits for the file `go`. Here it waits until one has started there. */
const HELD =
  'if [ -n "$TEST_HOST" ]; then touch "$TEST_HOSTS/held"; wanted=go; else wanted=held; fi; until [ -e "$TEST_HOSTS/$wanted" ]; do sleep 0.05; done; echo $n';

async function held() {
  const project = contest(HELD);
  const hosts = await startHosts(project, { a: {} });
  const command = project.start("run", ...LONG, "--hosts", "a=1", "--json");
  await until(() => readdirSync(hosts.at(".")).includes("held"));
  return { project, hosts, command };
}

describe("--hosts", () => {
  it("builds and runs on the hosts and here, puts seedbed there once, and leaves nothing running", async () => {
    const project = programContest(CPP, {
      "main.cpp": printing("n + usleep(300000)", "#include <unistd.h>"),
    });
    const hosts = await startHosts(project, { a: {}, b: {} });
    const run = async (seeds) => {
      const { stdout, stderr } = await project.start(
        "run",
        "--seeds",
        seeds,
        "--hosts",
        "a=1,b=1",
        "--jobs",
        "1",
        "--json",
      ).done;
      expect(hosts.processes(), stderr).toEqual([]);
      return JSON.parse(stdout).runs[0].cases;
    };
    expect(scores(await run("1-3"))).toEqual([1, 2, 3]);
    const versions = hosts.at("a/.cache/seedbed/versions");
    const stamp = () => readdirSync(versions).map((name) => statSync(`${versions}/${name}`).ino);
    const before = stamp();
    mkdirSync(`${versions}/old`);
    utimesSync(`${versions}/old`, 0, 0);
    const cases = await run("1-30");
    expect(new Set(cases.map(({ worker }) => worker))).toEqual(new Set(["a", "b", hostname()]));
    expect(
      cases.every(({ score, seed, workerClock }) => score === Number(seed) && workerClock > 0),
    ).toBe(true);
    expect([before.length, stamp()]).toEqual([1, before]);
    expect(readdirSync(hosts.at("a")).filter((name) => name.startsWith("seedbed-link"))).toEqual(
      [],
    );
  });

  it("runs modules there, with a large answer, in a sweep", async () => {
    const project = new Project({
      "s.ts": `export default { params: { size: { type: "int", default: 1 } }, async solve() {
        const fs = await import("node:fs");
        if (process.env.TEST_HOST) fs.writeFileSync(process.env.TEST_HOSTS + "/held", "");
        while (!fs.existsSync(process.env.TEST_HOSTS + "/held")) await new Promise((done) => setTimeout(done, 20));
        return " ".repeat(3 << 20);
      } };`,
    });
    await startHosts(project, { a: {} });
    const { stdout, stderr } = await project.start(
      "sweep",
      "s.ts",
      "--grid",
      "size=1,2",
      ...LONG,
      "--hosts",
      "a=1",
      "--json",
    ).done;
    expect(stdout, stderr).not.toBe("");
    const [{ id, cases }] = JSON.parse(stdout).runs;
    const { seed } = cases.find(({ worker }) => worker === "a");
    expect(project.ok("output", id, seed).length).toBe(3 << 20);
  });

  it("loses no case with a host", async () => {
    const { project, hosts, command } = await held();
    // All stop first, as on a machine that has gone. Otherwise the worker could see its solver die.
    for (const signal of ["STOP", "KILL"]) hosts.signal("a", signal);
    const { status, stdout, stderr } = await command.done;
    expect(status, stderr).toBe(0);
    expect([scores(JSON.parse(stdout).runs[0].cases), project.journalled()]).toEqual([
      [10, 11, 12, 13, 14, 15],
      6,
    ]);
    expect(stderr).toContain("a takes no more cases");
  });

  it.each(["SIGINT", "SIGKILL"])("leaves no process on either side after %s", async (signal) => {
    const { hosts, command } = await held();
    const all = hosts.processes().map((each) => each.command);
    expect(all.join()).toMatch(/guardian/);
    expect(all.join()).not.toMatch(/requirepass|StrictHostKeyChecking/);
    command.child.kill(signal);
    const { stderr } = await command.done;
    await until(() => hosts.processes().length === 0);
    expect(stderr.includes("--hosts")).toBe(signal === "SIGINT");
  });

  it("says what is missing, and keeps ssh's check of a host key", async () => {
    const project = programContest(CPP, { "main.cpp": printing("n") });
    const hosts = await startHosts(project, {
      stranger: { isKnown: false },
      bare: { script: "exit 127" },
    });
    const { status, stderr } = await project.start("run", "--hosts", "stranger,bare").done;
    expect([status, hosts.processes()]).toEqual([3, []]);
    expect(stderr).toMatch(
      /stranger: .*Host key verification failed[\s\S]*bare: it has no Node.*To install it there: /,
    );
    expect(project.has("results/runs") ? project.journals() : []).toEqual([]);
    expect(project.refusal("run", "--hosts=-oProxyCommand=x")).toContain(
      "expected names as ssh knows them",
    );
  });
});
