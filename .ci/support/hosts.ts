import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startSshd } from "../../bench/sshd.ts";

/** Gives a project an ssh that knows some hosts. */
export async function startHosts(project, hosts) {
  const folder = mkdtempSync(join(tmpdir(), "seedbed-sshd-"));
  const { variables, processes, stop } = await startSshd(folder, hosts);
  Object.assign(project.env, variables);
  onTestFinished(() => {
    stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  const signal = (host, name) => {
    // A short process may have ended by now, which `kill` passes over.
    spawnSync("sh", [
      "-c",
      `kill -s ${name} ${processes(host)
        .map(({ pid }) => pid)
        .join(" ")}`,
    ]);
  };
  return { processes, signal, at: (name) => join(folder, name) };
}
