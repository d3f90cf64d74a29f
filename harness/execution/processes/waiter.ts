import { type ChildProcessByStdio, spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { getSystemErrorName } from "node:util";
import { causeOf } from "../../errors.ts";
import { PACKAGE_ROOT } from "../../package.ts";
import { replaceFile } from "../../store/atomic.ts";
import { sha256 } from "../../store/objects.ts";
import { onLines } from "../lines.ts";
import { FAMILY_VARIABLE, Family } from "./family.ts";
import { signalName } from "./gnu-time.ts";
import type { Exit, Launch } from "./protocol.ts";
import { Watch } from "./watch.ts";

const SOURCE = join(PACKAGE_ROOT, "harness", "execution", "processes", "waiter.c");
const compiled = new Map<string, string | null>();

function compile(folder: string): string | null {
  if (process.platform !== "linux" || process.env.SEEDBED_NO_WAITER) return null;
  const path = join(folder, `waiter-${process.arch}-${sha256(readFileSync(SOURCE)).slice(0, 12)}`);
  try {
    if (!existsSync(path))
      replaceFile(path, (temporary) => spawnSync("cc", ["-o", temporary, SOURCE]));
  } catch {
    return null;
  }
  return spawnSync(path, { stdio: "ignore" }).status === 0 ? path : null;
}

/** The program of `waiter.c`, compiled into a folder once. Null without Linux and a C compiler. */
export function findWaiter(folder: string): string | null {
  if (!compiled.has(folder)) compiled.set(folder, compile(folder));
  return compiled.get(folder) ?? null;
}

/** A running `waiter.c`. It keeps the clock; the limits are watched from here. */
export class Waiter {
  alive = true;
  private readonly name: string;
  private readonly process: ChildProcessByStdio<Writable, Readable, null>;
  private readonly family: Family;
  private readonly gone: Promise<void>;
  private current: { watch: Watch; launch: Launch; done(exit: Exit): void } | null = null;

  constructor(path: string, name: string) {
    this.family = new Family(name);
    this.process = spawn(path, { detached: true, stdio: ["pipe", "pipe", "ignore"] });
    this.name = name;
    this.process.stdin.on("error", () => {});
    onLines(this.process.stdout, (line) => this.hear(line));
    this.gone = new Promise((resolve) => {
      const end = (): void => {
        this.alive = false;
        if (this.current !== null) this.family.sweep();
        this.current?.done(
          this.current.watch.end({ code: null, signal: null, error: "its supervisor ended" }),
        );
        this.current = null;
        resolve();
      };
      this.process.on("error", end).on("close", end);
    });
  }

  run(launch: Launch): Promise<Exit> {
    const { folder, stdin, stdout, stderr, env, command } = launch;
    const variables = Object.entries({ ...env, [FAMILY_VARIABLE]: this.name }).map(
      ([name, value]) => `${name}=${value}`,
    );
    const texts = [folder, stdin ?? "/dev/null", stdout, stderr, ...variables, "", ...command];
    const request = texts.map((text) => `${text.replaceAll("\0", "")}\0`).join("");
    return new Promise((done) => {
      this.current = { watch: new Watch(launch), launch, done };
      this.process.stdin.write(`${Buffer.byteLength(request)}\n${request}`);
    });
  }

  stop(): Promise<void> {
    this.process.stdin.end();
    return this.gone;
  }

  private hear(line: string): void {
    if (this.current === null) return;
    const { watch, launch, done } = this.current;
    const [word, ...figures] = line.split(" ");
    if (word === "running") {
      watch.follow(Number(figures[0]), this.family);
      return;
    }
    const [errno, code, signal, microseconds, cpuMicroseconds, kilobytes] = figures.map(Number);
    const ending =
      signal === 0 ? { code, signal: null } : { code: null, signal: signalName(signal) };
    const usage = { ...ending, cpuMs: cpuMicroseconds / 1000, memoryMb: kilobytes / 1024 };
    const name = errno === 0 ? undefined : getSystemErrorName(-errno);
    const error = name && causeOf(Object.assign(new Error(name), { code: name }));
    this.current = null;
    done(
      watch.end(
        { ...ending, error },
        microseconds / 1000,
        launch.tester || error ? undefined : usage,
      ),
    );
  }
}
