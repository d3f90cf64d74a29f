/** The child process of a `Launcher`: it starts programs, watches them, and ends them if seedbed goes. */
import { spawn } from "node:child_process";
import { closeSync, constants, openSync } from "node:fs";
import { causeOf } from "../../errors.ts";
import { wholeFile } from "../../store/payload.ts";
import { READY } from "../child.ts";
import { HAS_GROUPS, killGroup } from "../kill.ts";
import { killAfterMs } from "../outcome.ts";
import { FAMILY_VARIABLE, Family } from "./family.ts";
import { readUsage } from "./gnu-time.ts";
import type { Exit, Launch } from "./protocol.ts";

const POLL_MS = 15;
/** Looking for strays costs more than a trivial case does, so it is not done after each. */
const SWEEP_EVERY_MS = 100;
const { O_APPEND, O_CREAT, O_TRUNC, O_WRONLY } = constants;

const family = new Family(process.argv[2]);
const environment = { ...process.env, [FAMILY_VARIABLE]: process.argv[2] };
let running: number | undefined;
let sweptAt = 0;

function leave(): void {
  if (running !== undefined) killGroup(running);
  family.sweep();
  process.exit();
}

function start({
  command,
  folder,
  env,
  stdin,
  stdout,
  stderr,
  answer,
  usage,
}: Launch): ReturnType<typeof spawn> {
  const files: number[] = [];
  const open = (path: string, flags: number | string): number => {
    files.push(openSync(path, flags));
    return files[files.length - 1];
  };
  try {
    for (const path of [answer, usage]) if (path !== undefined) open(path, "w");
    const fresh = O_WRONLY | O_CREAT | O_TRUNC | (stdout === stderr ? O_APPEND : 0);
    const stdio = [
      stdin === null ? ("ignore" as const) : open(stdin, "r"),
      open(stdout, fresh),
      open(stderr, fresh),
    ];
    const options = {
      cwd: folder,
      env: { ...environment, ...env },
      detached: HAS_GROUPS,
      windowsHide: true,
    };
    return spawn(command[0], command.slice(1), { ...options, stdio });
  } finally {
    for (const file of files) closeSync(file);
  }
}

function supervise(launch: Launch, done: (exit: Exit) => void): void {
  const { limits, stdout, stderr, answer = stdout } = launch;
  const written = (): number =>
    Math.max(...[...new Set([stdout, stderr, answer])].map((path) => wholeFile(path).length));
  const watched = { sampledMb: null as number | null, stopped: false };
  const failed = (error: unknown): void =>
    done({
      code: null,
      signal: null,
      error: causeOf(error),
      timeMs: 0,
      usage: null,
      outputBytes: 0,
      ...watched,
    });
  const startedAt = performance.now();
  let child: ReturnType<typeof spawn>;
  try {
    child = start(launch).on("error", failed);
  } catch (error) {
    failed(error);
    return;
  }
  const { pid } = child;
  if (pid === undefined) return;
  running = pid;
  const watch = setInterval(() => {
    const nowMb = family.residentMb(pid, !launch.tester);
    if (nowMb !== null) watched.sampledMb = Math.max(watched.sampledMb ?? 0, nowMb);
    watched.stopped ||=
      (nowMb ?? 0) > limits.memoryMb ||
      performance.now() - startedAt >= killAfterMs(limits.timeMs) ||
      written() > limits.outputMb * 2 ** 20;
    if (watched.stopped) killGroup(pid);
  }, POLL_MS);
  child.on("exit", (code, signal) => {
    const endedAt = performance.now();
    clearInterval(watch);
    if (HAS_GROUPS) killGroup(pid);
    running = undefined;
    if (watched.stopped || endedAt - sweptAt >= SWEEP_EVERY_MS) {
      family.sweep();
      sweptAt = endedAt;
    }
    const usage = launch.usage === undefined ? null : readUsage(launch.usage);
    done({ code, signal, timeMs: endedAt - startedAt, usage, outputBytes: written(), ...watched });
  });
}

const reply = (message: Exit | string): unknown =>
  process.send?.(message, (error: Error | null) => error && leave());
for (const event of ["disconnect", "SIGTERM", "SIGHUP", "uncaughtException"])
  process.on(event, leave);
process.on("SIGINT", () => {});
process.on("message", (launch: Launch) => supervise(launch, reply));
reply(READY);
