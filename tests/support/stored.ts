import { cpSync } from "node:fs";
import { join } from "node:path";
import { Project, ROOT } from "./project.ts";

/** A copy of one of the frozen folders in tests/data. */
export function storedFolder(name, whenDone) {
  const project = new Project({}, whenDone);
  cpSync(join(ROOT, "tests/data", name), project.folder, { recursive: true });
  return project;
}

/** The ids of a folder's runs, sweeps and tunings by their notes. */
export function idsByNote(project) {
  const { runs, studies } = project.json("list");
  return Object.fromEntries([...runs, ...studies].map(({ note, id }) => [note, id]));
}
