import type { Dirent } from "node:fs";
import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { isFile } from "../../system/files/folders.ts";
import { slice, wholeFile } from "../../system/files/payload.ts";

const MAX_FOLDERS = 2000;
const MAX_TEXT_BYTES = 2 << 20;
const NEVER_SEARCHED =
  /^(\..*|node_modules|target|venv|__pycache__|obj|build|dist|results|CMakeFiles|cmake-build-.*|ac-library.*)$/;

/** A contestant's folder, as `init` reads it. All paths are relative to `root`, with forward slashes. */
export class SourceFolder {
  readonly root: string;
  /** The nearest first. Packages and build output are left out. */
  readonly files: string[] = [];
  /** These include the ones that were not searched. */
  readonly folders: string[] = [];
  private readonly texts = new Map<string, string>();

  constructor(root: string, starts: readonly string[] = ["."]) {
    this.root = root;
    const queue = [...new Set(starts)];
    for (let at = 0; at < Math.min(queue.length, MAX_FOLDERS); at++) {
      for (const entry of entriesOf(this.pathOf(queue[at]))) {
        const path = posix.join(queue[at], entry.name);
        // A link to a folder is followed only at the top, where it is usually the tools.
        const isFollowed = queue[at] === "." && entry.isSymbolicLink();
        const isFolder = isFollowed ? existsSync(`${this.pathOf(path)}/.`) : entry.isDirectory();
        (isFolder ? this.folders : this.files).push(path);
        if (isFolder && !NEVER_SEARCHED.test(entry.name) && !starts.includes(path))
          queue.push(path);
      }
    }
  }

  pathOf(file: string): string {
    return join(this.root, file);
  }

  has(file: string): boolean {
    return isFile(this.pathOf(file));
  }

  matching(pattern: RegExp): string[] {
    return this.files.filter((file) => pattern.test(file));
  }

  /** The start of a file's text; empty if it cannot be read. */
  text(file: string): string {
    let text = this.texts.get(file);
    try {
      text ??= this.has(file)
        ? new TextDecoder().decode(slice(wholeFile(this.pathOf(file)), 0, MAX_TEXT_BYTES))
        : "";
    } catch {
      text = "";
    }
    this.texts.set(file, text);
    return text;
  }
}

/** What a folder holds, by name. Empty if it cannot be read. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

/** A file's name without its folder and its ending. */
export function stemOf(file: string): string {
  return posix.basename(file).replace(/\.[^.]*$/, "");
}

/** A path as the first word of a command, which would otherwise be looked for on the PATH. */
export function asProgram(path: string): string {
  return path.includes("/") ? path : `./${path}`;
}

/** Source code without its `//` and block comments. */
export function withoutComments(code: string): string {
  return code.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, (found) =>
    found.startsWith('"') ? found : " ",
  );
}
