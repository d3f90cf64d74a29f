import { type ChildProcessByStdio, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import type { ProgramClock } from "../clock/program-clock.ts";
import { Descendants, SLOT_VARIABLE } from "./descendants.ts";
import { endingFrom } from "./ending.ts";
import { childEnvironment } from "./environment.ts";
import { LimitWatcher } from "./limit-watcher.ts";
import type { Exit, Launch } from "./protocol.ts";

/** A running `waiter.c`. It keeps the clock; the limits are watched from here. */
export class Waiter {
  alive = true;
  private readonly name: string;
  private readonly process: ChildProcessByStdio<Writable, Readable, null>;
  private readonly descendants: Descendants;
  private readonly gone: Promise<void>;
  private current: { watch: LimitWatcher; launch: Launch; done(exit: Exit): void } | null = null;

  constructor([path, ...args]: readonly string[], name: string, variables: NodeJS.ProcessEnv) {
    this.descendants = new Descendants(name);
    this.process = spawn(path, args, {
      detached: true,
      env: { ...childEnvironment(), ...variables },
      stdio: ["pipe", "pipe", "ignore"],
    });
    this.name = name;
    this.process.stdin.on("error", () => {});
    createInterface({ input: this.process.stdout }).on("line", (line) => this.onLine(line));
    this.gone = new Promise((resolve) => {
      const end = (): void => {
        this.alive = false;
        if (this.current !== null) this.descendants.sweep();
        this.current?.done(
          this.current.watch.end({ code: null, signal: null, error: "its supervisor ended" }),
        );
        this.current = null;
        resolve();
      };
      this.process.on("error", end).on("close", end);
    });
  }

  run(launch: Launch, clock: ProgramClock | null): Promise<Exit> {
    const { folder, stdin, stdout, stderr, env, command, stackMb = 0 } = launch;
    const variables = Object.entries({ ...env, [SLOT_VARIABLE]: this.name }).map(
      ([name, value]) => `${name}=${value}`,
    );
    const stack = String(Math.ceil(stackMb * 1024));
    const texts = [
      folder,
      stdin ?? "/dev/null",
      stdout,
      stderr,
      stack,
      ...variables,
      "",
      ...command,
    ];
    const request = texts.map((text) => `${text.replaceAll("\0", "")}\0`).join("");
    return new Promise((done) => {
      this.current = { watch: new LimitWatcher(launch, clock), launch, done };
      this.process.stdin.write(`${Buffer.byteLength(request)}\n${request}`);
    });
  }

  stop(): Promise<void> {
    this.process.stdin.end();
    return this.gone;
  }

  private onLine(line: string): void {
    if (this.current === null) return;
    const { watch, launch, done } = this.current;
    const [word, ...figures] = line.split(" ");
    if (word === "running") {
      watch.follow(Number(figures[0]), this.descendants);
      return;
    }
    const [errno, code, signal, microseconds, cpuMicroseconds, kilobytes] = figures.map(Number);
    const ending = endingFrom(errno, code, signal);
    const usage = { ...ending, cpuMs: cpuMicroseconds / 1000, memoryMb: kilobytes / 1024 };
    this.current = null;
    done(
      watch.end(ending, microseconds / 1000, launch.wrapper || ending.error ? undefined : usage),
    );
  }
}
