import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";

const POLL_MS = 250;

/** Runs a command, and samples the resident memory of it and its children together. */
export async function watchMemory(
  folder: string,
  [program, ...args]: string[],
): Promise<{ ms: number; peakMb: number }> {
  const start = performance.now();
  const child = spawn(program, args, { cwd: folder, stdio: "ignore" });
  let peakMb = 0;
  const poll = setInterval(() => {
    const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" })
      .split("\n")
      .map((line) => line.trim().split(/\s+/).map(Number));
    const own = rows.filter(([pid, parent]) => pid === child.pid || parent === child.pid);
    peakMb = Math.max(peakMb, own.reduce((total, [, , kilobytes]) => total + kilobytes, 0) / 1024);
  }, POLL_MS);
  const [code] = await once(child, "exit");
  clearInterval(poll);
  if (code !== 0) throw new Error(`${args.join(" ")} exited with ${code}`);
  return { ms: performance.now() - start, peakMb };
}
