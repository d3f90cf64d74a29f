import { parse } from "smol-toml";
import { onTestFinished, vi } from "vitest";
import { init } from "../../harness/index.ts";
import { executable } from "./contest.ts";
import { Project } from "./project.ts";

/** Calls `init` in this process. The result has the config's tables, and the findings as one text. */
export async function initIn(project, options = {}) {
  const result = await init({ config: project.path("seedbed.toml"), ...options });
  const said = result.findings.map(({ kind, text }) => `${kind}: ${text}`).join("\n");
  return { ...result, ...parse(result.config), project, said };
}

/** What `init` makes of some files. `programs` are shell scripts by their names, and are put on the PATH. */
export function survey(files, { programs = {}, ...options } = {}) {
  const project = new Project(files);
  for (const [name, script] of Object.entries(programs))
    executable(project, `.bin/${name}`, `#!/bin/sh\n${script}`);
  vi.stubEnv("PATH", `${project.path(".bin")}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  return initIn(project, options);
}
