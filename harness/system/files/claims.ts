/** Empty files by which a process tells others that it is using something. */

import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { withFile } from "../../model/errors.ts";
import { isAlive, PROCESS_NAME } from "../processes/identity.ts";
import { namesIn, remove } from "./folders.ts";

/** The claims of one kind in one folder. A claim counts only while its process is alive. */
export class Claims {
  private readonly folder: string;
  private readonly prefix: string;

  constructor(folder: string, kind: string) {
    this.folder = folder;
    this.prefix = `${kind}-`;
  }

  /** Adds a claim of this process, and returns its file name. `labelOf` gives back a text that starts with `label`. */
  add(label = ""): string {
    const name = `${this.prefix}${PROCESS_NAME}~${label}${randomBytes(4).toString("hex")}`;
    const path = join(this.folder, name);
    withFile("write", path, () => writeFileSync(path, ""));
    return name;
  }

  remove(name: string): void {
    remove(join(this.folder, name));
  }

  /** The file names of the claims that count. */
  live(counts: (owner: string) => boolean = isAlive): string[] {
    const names = this.all();
    const owners = new Set([...new Set(names.map((name) => this.ownerOf(name)))].filter(counts));
    return names.filter((name) => owners.has(this.ownerOf(name)));
  }

  removeDead(): void {
    for (const name of this.all()) if (!isAlive(this.ownerOf(name))) this.remove(name);
  }

  ownerOf(name: string): string {
    return name.slice(this.prefix.length).split("~")[0];
  }

  labelOf(name: string): string {
    return name.slice(name.lastIndexOf("~") + 1);
  }

  private all(): string[] {
    return namesIn(this.folder).filter((name) => name.startsWith(this.prefix));
  }
}
