import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:tls";
import { describe, expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { isRunning, Project, scores, solver, until, verdicts } from "../support/project.ts";
import { freePort, HAS_REDIS, PASSWORD, TestServer } from "../support/redis.ts";

if (!HAS_REDIS)
  console.warn("There is no redis-server on the PATH, so the queue's tests are skipped.");

/** On a worker with HOLD set, a case notes its process there, and waits for the file `go` beside it. */
const HELD =
  'if [ -n "$HOLD" ]; then echo $$ > "$HOLD/pid"; until [ -e "$HOLD/go" ]; do sleep 0.05; done; fi; echo $n';
const LONG = ["--seeds", "0-5", "--time-limit", "2m"];
const ALL_SCORES = [10, 11, 12, 13, 14, 15];

async function held() {
  const [server, project] = [await TestServer.start(), contest(HELD)];
  const worker = await server.worker("slow", { HOLD: project.folder });
  const submitter = project.start("run", ...LONG, "--queue", server.url, "--json");
  await until(() => project.has("pid") && project.read("pid") !== "");
  return { server, project, worker, submitter };
}

describe.each([
  "threads",
  "processes",
  ...(HAS_REDIS ? ["threads on a queue", "processes on a queue"] : []),
])("the executor of %s", (kind) => {
  it("gives each case its verdict, output, log and metrics, exactly once", async () => {
    const script = `echo "[DATA] seen = $n" >&2; case $n in 11) exit 1;; 12) sleep 99;; 13) echo bad;; 14) head -c 2000000 /dev/zero;; *) echo $((n * TIMES));; esac`;
    const module = `export default { params: { times: 1 }, solve(input, { params }) { const n = parseInt(input); console.error("[DATA] seen = " + n);
      if (n === 11) process.exit(1); while (n === 12); return n === 13 ? "bad\\n" : n === 14 ? "x".repeat(2e6) : n * params.times + "\\n"; } };`;
    const project = contest(script, {
      problem: "invalid_score = 0",
      entry: "params = { times = 1 }",
      files: { "s.js": module },
    });
    const server = kind.endsWith("queue") ? await TestServer.start() : null;
    await server?.worker("w");
    const limits = [
      "--seeds",
      "0-5",
      "--time-limit",
      "1s",
      "--output-limit",
      "1MB",
      ...(server ? ["--queue", server.url] : []),
    ];
    const cases = project.cases(
      "run",
      `${kind.startsWith("threads") ? "s.js" : "main"}:times=2`,
      ...limits,
    );
    expect([verdicts(cases), scores(cases)]).toEqual([
      ["OK", "RE", "TLE", "WA", "OLE", "OK"],
      [20, null, null, null, null, 30],
    ]);
    expect([cases.map(({ metrics }) => metrics.seen), project.journalled()]).toEqual([
      ALL_SCORES,
      6,
    ]);
    expect([project.ok("output", "last", "5"), project.ok("output", "last", "2", "--log")]).toEqual(
      ["30\n", "[DATA] seen = 12\n"],
    );
  });
});

it("a bundle in a process scores as its solver does in a thread, under a step budget", () => {
  const project = new Project({
    "seedbed.toml": `[solvers.bundled]\ncommand = [${JSON.stringify(process.execPath)}, "main.js"]`,
  });
  project.ok("bundle", "annealing", "--steps", "5000", "--out", "main.js");
  const [thread, program] = project.json(
    "run",
    "annealing",
    "bundled",
    "--steps",
    "5000",
    "--seeds",
    "0-2",
  ).runs;
  expect(scores(program.cases)).toEqual(scores(thread.cases));
});

it("with no server, it says so without the password, and stores nothing", async () => {
  const project = new Project();
  const { status, stderr } = project.cli(
    "run",
    "noop",
    "--queue",
    `redis://:hunter2@127.0.0.1:${await freePort()}`,
  );
  expect(status).toBe(3);
  expect(stderr).not.toContain("hunter2");
  expect(project.has("results/runs")).toBe(false);
  expect(stderr).toContain("cannot use the Redis server at redis://127.0.0.1");
  expect(project.refusal("run", "noop", "--queue", "http://:hunter2@x")).not.toContain("hunter2");
});

describe.skipIf(!HAS_REDIS)("a queue", () => {
  it("scores as threads do, keeps a seed on one worker, and leaves nothing behind", async () => {
    const [server, project] = [await TestServer.start(), new Project()];
    const workers = [await server.worker("a"), await server.worker("b")];
    const args = ["run", "beam", "annealing", "--seeds", "0-19", "--steps", "5000"];
    const here = project.json(...args).runs;
    const there = project.json(...args, "--queue", server.url).runs;
    expect(there.map(({ cases }) => scores(cases))).toEqual(here.map(({ cases }) => scores(cases)));
    const [first, second] = there.map(({ cases }) => cases.map(({ worker }) => worker));
    expect(second).toEqual(first);
    expect(new Set(first)).toEqual(new Set(["a", "b"]));
    expect(there[0].cases[0].workerSpeed).toBeGreaterThan(0);
    await until(() => server.isEmpty());
    expect(spawnSync("grep", ["-r", PASSWORD.slice(0, 6), project.folder]).status).toBe(1);
    expect(workers[0].seen.stderr).not.toContain(PASSWORD.slice(0, 6));
  });

  it("builds once on a worker, for a sweep and a tuning alike", async () => {
    const server = await TestServer.start();
    const project = contest("echo $((n + X))", {
      entry: 'build = ["sh", "-c", "echo $WHO >> \\"$BUILDS\\""]\nparams = { x = 5 }',
    });
    project.env.BUILDS = project.path("builds");
    await server.worker("w", { WHO: "worker", BUILDS: project.env.BUILDS });
    const queue = ["--seeds", "0-9", "--queue", server.url];
    expect(project.json("sweep", "--grid", "x=3,1", ...queue).sweep.recommended[0].params).toEqual({
      x: 1,
    });
    expect(
      project.json("tune", "--space", "x=1..6", "--budget", "40", ...queue).best.params.x,
    ).toBeLessThan(5);
    expect(project.read("builds").match(/worker/g)).toHaveLength(1);
  });

  it("runs a killed worker's cases elsewhere", async () => {
    const { server, project, worker, submitter } = await held();
    worker.child.kill("SIGKILL");
    await server.worker("late");
    const { cases } = JSON.parse((await submitter.done).stdout).runs[0];
    expect([
      scores(cases),
      new Set(cases.map((each) => each.worker)),
      project.journalled(),
    ]).toEqual([ALL_SCORES, new Set(["late"]), 6]);
  });

  it("does not double the cases of a worker that stalls and comes back", async () => {
    const [server, project] = [
      await TestServer.start(),
      contest(`[ $n != 15 ] || HOLD=$LAST; ${HELD}`, { files: { "last/x": "" } }),
    ];
    const env = { LAST: project.path("last") };
    const stalled = await server.worker("stalled", { ...env, HOLD: project.folder });
    const { done } = project.start("run", ...LONG, "--queue", server.url, "--json");
    await until(() => project.has("pid"));
    stalled.child.kill("SIGSTOP");
    await Promise.all([server.worker("b", env), server.worker("c", env)]);
    await until(() => project.journalled() === 5);
    project.write({ go: "" });
    stalled.child.kill("SIGCONT");
    await until(() => !isRunning(project.read("pid").trim()));
    project.write({ "last/go": "" });
    expect([scores(JSON.parse((await done).stdout).runs[0].cases), project.journalled()]).toEqual([
      ALL_SCORES,
      6,
    ]);
  });

  it.each(["SIGINT", "SIGKILL", "a restart of Redis"])(
    "after %s nothing is left queued or running, and resume finishes",
    async (fault) => {
      const { server, project, submitter } = await held();
      if (fault.startsWith("SIG")) submitter.child.kill(fault);
      else await server.restart();
      expect((await submitter.done).status).toBe(
        fault === "SIGINT" ? 130 : fault === "SIGKILL" ? null : 3,
      );
      await until(async () => !isRunning(project.read("pid").trim()) && (await server.isEmpty()));
      project.write({ go: "" });
      expect([
        scores(project.cases("resume", "--queue", server.url)),
        project.journalled(),
      ]).toEqual([ALL_SCORES, 6]);
    },
  );

  it("says that there is no worker, and goes on when one comes", async () => {
    const [server, project] = [await TestServer.start(), new Project()];
    const { done, seen } = project.start("run", "noop", "--queue", server.url);
    await until(() => seen.stderr.includes("there is no worker"));
    await server.worker("w");
    expect((await done).status).toBe(0);
  });

  it("says why a worker cannot build, and a worker says when versions differ", async () => {
    const [server, project] = [
      await TestServer.start(),
      contest("echo 1", { entry: 'build = ["sh", "-c", "echo no compiler; exit $BROKEN"]' }),
    ];
    const { seen } = await server.worker("bare", { BROKEN: "1" });
    const { status, stderr } = project.cli("run", "--queue", server.url);
    expect([status, stderr]).toEqual([
      3,
      expect.stringMatching(/worker bare takes no cases: the build failed.*\nno compiler/),
    ]);
    await server.use((redis) =>
      redis.publish("seedbed:calls:0", JSON.stringify({ session: "x", dialect: "9.9.9" })),
    );
    await until(() => seen.stderr.includes("and the submitter 9.9.9"));
  });

  it.each(["run", "worker"])(
    "ends %s with the error if the server has too few connections",
    async (command) => {
      const clients = command === "run" ? "2" : "1";
      const server = await TestServer.start((port) => ["--port", port, "--maxclients", clients]);
      expect(await new Project().start(command, "--queue", server.url).done).toMatchObject({
        status: 3,
        stderr: expect.stringContaining("cannot use the Redis server"),
      });
    },
  );

  it("sends the server's name when it starts TLS", async () => {
    const names = [];
    const SNICallback = (name, done) => {
      names.push(name);
      done(new Error("no certificate"));
    };
    const server = createServer({ SNICallback }).listen(0, "localhost");
    await once(server, "listening");
    await new Project().start(
      "run",
      "noop",
      "--queue",
      `rediss://localhost:${server.address().port}`,
    ).done;
    server.close();
    expect(names).toEqual(["localhost"]);
  });

  it("works over TLS, with the password in a variable that solvers do not see", async () => {
    const project = new Project({ "s.ts": solver('console.log(process.env); return "";') });
    const [key, cert] = [project.path("key.pem"), project.path("cert.pem")];
    spawnSync("openssl", [
      "req",
      "-x509",
      "-newkey",
      "rsa:2048",
      "-nodes",
      "-subj",
      "/CN=test",
      "-addext",
      "subjectAltName=IP:127.0.0.1",
      "-keyout",
      key,
      "-out",
      cert,
    ]);
    const flags = (port) => [
      "--port",
      "0",
      "--tls-port",
      port,
      "--tls-cert-file",
      cert,
      "--tls-key-file",
      key,
      "--tls-auth-clients",
      "no",
    ];
    const server = await TestServer.start(flags, "rediss");
    server.url = `rediss://127.0.0.1:${server.port}`;
    const env = { NODE_EXTRA_CA_CERTS: cert, SEEDBED_QUEUE_PASSWORD: PASSWORD };
    await server.worker("w", env);
    Object.assign(project.env, env);
    const { stdout } = project.newProcess(
      "run",
      "s.ts",
      "--seeds",
      "0",
      "--queue",
      server.url,
      "--json",
    );
    expect(JSON.parse(stdout).runs[0].cases[0].worker).toBe("w");
    expect(project.ok("output", "last", "0", "--log")).not.toContain(PASSWORD);
  });
});
