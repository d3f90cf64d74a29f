/** The limits of a program. .ci/ runs this file a second time, under SEEDBED_NO_WAITER. */
import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { casesOnClock, passInShell, stopClock } from "../support/clocks.ts";
import { contest, executable } from "../support/contest.ts";

const one = (project, ...flags) => project.cases("run", "--seeds", "0", ...flags)[0];

it.each([
  ["ignores SIGTERM", "trap '' TERM; while :; do :; done", "TLE", "50ms"],
  ["floods stdout", "yes", "OLE", "1m"],
  ["floods stderr", "yes >&2", "OLE", "1m"],
  ["exits with an error", "exit 7", "RE", "1m"],
  ["leaves a child behind", "sleep 100 & echo 1", "OK", "1m"],
])("a program that %s gets its verdict", (_name, script, verdict, limit) => {
  expect(one(contest(script), "--time-limit", limit, "--output-limit", "2MB").verdict).toBe(
    verdict,
  );
});

it("a program that never reads a large input is judged as usual", () => {
  const project = contest("", {
    files: { "gen.sh": "head -c 3000000 /dev/zero", "main.sh": "echo 4" },
  });
  expect(one(project).score).toBe(4);
});

it("a crash shows its signal, its last words and how to repeat it", () => {
  const project = contest("echo 'about to fall' >&2; kill -SEGV $$", {
    entry: "params = { width = 3 }",
  });
  expect(one(project).message).toBe("was killed by signal SIGSEGV:\nabout to fall");
  expect(project.ok("show", "--seed", "0")).toContain(
    "seedbed run main --seeds 0 --time-limit 10s",
  );
  const direct = /^ {2}(WIDTH=3 .*)$/m.exec(project.ok("show", "--seed", "0"))[1];
  expect(
    spawnSync("sh", ["-c", direct], { cwd: project.folder, encoding: "utf8" }).stderr,
  ).toContain("about to fall");
});

it("a slight overrun shows its true time", () => {
  const project = contest(`${passInShell(140)}; sleep 0.14; echo 1`);
  stopClock(project, "programs");
  const [{ message, timeMs }] = casesOnClock(
    project,
    "run",
    "--seeds",
    "0",
    "--time-limit",
    "100ms",
  );
  expect(message).toMatch(/^took \d+ ms; the limit is 100 ms/);
  expect(timeMs).toBeGreaterThanOrEqual(140);
  expect(Math.abs(/\d+/.exec(message)[0] - timeMs)).toBeLessThanOrEqual(1);
});

it("without a C compiler or GNU time, those figures are null and the rest works", () => {
  const project = contest("echo 1");
  executable(project, "bin/sh", '#!/bin/sh\nexec /bin/sh "$@"');
  Object.assign(project.env, { PATH: project.path("bin"), SEEDBED_HELPERS_FOLDER: undefined });
  expect(one(project)).toMatchObject({ verdict: "OK", cpuMs: null, memoryMb: null });
});

it("a program's stack is as large as it is set", () => {
  expect(one(contest("ulimit -s"), "--stack-limit", "4MB").score).toBe(4 * 1024);
});
