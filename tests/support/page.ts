import { pathToFileURL } from "node:url";
import { until } from "./project.ts";

/** Starts `seedbed view`. */
export async function serve(project, ...args) {
  const { seen, child, done } = project.start("view", ...args);
  await until(() => seen.stdout.endsWith("\n"));
  return { url: seen.stdout.trim(), stop: () => child.kill("SIGINT") && done };
}

export function saved(project, ...args) {
  project.ok("report", ...args, "--out", "report.html");
  return pathToFileURL(project.path("report.html")).href;
}
