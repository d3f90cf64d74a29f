/** Puts in place of each `#include` line what the preprocessor has read for it, unless the judge has that. */

import { statSync } from "node:fs";
import { basename, posix, resolve } from "node:path";
import { fromBytes } from "../../../../system/files/edits.ts";
import { isFile, realPath } from "../../../../system/files/folders.ts";
import { sourceComment } from "../../bundle-words.ts";
import type { BundleRequest, SingleFile } from "../../single-file.ts";
import type { Edit } from "../../source-text.ts";
import {
  applyEdits,
  codeOnly,
  commentEdits,
  lineAt,
  readCode,
  replacing,
} from "../../source-text.ts";
import { COMMENT_OR_STRING, ON_MOST_JUDGES, ownFolders } from "../includes.ts";
import { ALL_HEADERS } from "../usual-compiler.ts";
import type { Reached, Reading } from "./preprocessor.ts";

const INCLUDE = /^[ \t]*#[ \t]*include\w*[ \t]*(?:"[^"\n]*"|<[^>\n]*>|\w.*)/gm;
const HAS_INCLUDE = /__has_include\s*\(\s*("[^"\n]*"|<[^>\n]*>)\s*\)/dg;
const PRAGMA_ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/gm;
/** `trimEnd` would also take the last byte of some letters. */
const LAST_BLANKS = /\n[\n\t ]*$/;
/** The names that the compiler and the C library have. */
const STANDARD =
  /^(\w+(\.h)?$|(arpa|asm|backward|bits|debug|decimal|experimental|ext|gnu|linux|net|netinet|parallel|sanitizer|sys|tr[12])\/)/;
const ADDED_TO_SYSTEM = /^\/(usr\/local|opt\/homebrew)\/include\/(?!c\+\+)/;
const COPIED_TO_SYSTEM = /^\/usr\/local\/include\//;

/** Such as `boost` or `gmp.h`. */
export const libraryOf = (name: string): string => name.replace(/^unsupported\//, "").split("/")[0];

export class Inliner {
  /** The inlined files, and those of the site's libraries by the names that they were included with. */
  readonly inlined = new Set<string>();
  readonly ofSite = new Map<string, string>();
  /** Of the user's files with the names of a site's libraries: how many bytes of each are inlined, and which are not. */
  private readonly copySizes = new Map<string, number>();
  private readonly leftCopies = new Set<string>();
  private readonly folders: string[];
  private readonly request: BundleRequest;
  private readonly inlinedNames = new Set<string>();
  /** A guard for each file that is inlined more than once. */
  private readonly guards = new Map<string, string>();

  /** `folders` are the build's include folders. */
  constructor(sources: readonly Reading[], folders: readonly string[], request: BundleRequest) {
    this.folders = ownFolders(folders);
    this.request = request;
    for (const source of sources) this.survey(source);
  }

  get copies(): SingleFile["copies"] {
    const inlined = [...this.copySizes].sort(([, a], [, b]) => b - a).map(([name]) => name);
    return { inlined, left: [...this.leftCopies] };
  }

  /** A file's text, with all its inlined files in it. */
  textOf(reading: Reading): string {
    const text = readCode(reading.path);
    const code = codeOnly(text, COMMENT_OR_STRING);
    const lines = [...code.matchAll(INCLUDE)];
    const includes = [...reading.includes].flatMap(([number, reached]): Edit | [] => {
      if (!this.isInlined(reached, reading)) return [];
      const names = ({ index, 0: { length } }: RegExpExecArray): boolean =>
        fromBytes(text.slice(index, index + length))
          .slice(0, -1)
          .endsWith(reached.name);
      // After a `#line`, the numbers are not the file's own.
      const line = lines.find(({ index }) => lineAt(text, index) === number) ?? lines.find(names);
      const { name, file } = reached;
      return line === undefined
        ? []
        : replacing(
            line,
            file ? sourceComment("//", basename(name), this.request) + this.textOf(file) : "",
          );
    });
    const questions = [...code.matchAll(HAS_INCLUDE)].flatMap((match) => {
      const name = fromBytes(text.slice(...(match.indices?.[1] ?? [0, 0]))).slice(1, -1);
      const isOwn =
        name.includes(".") && this.placesOf(name, reading).some(isFile) && name !== ALL_HEADERS;
      return isOwn || this.inlinedNames.has(name) ? replacing(match, "1") : [];
    });
    const onces = [...code.matchAll(PRAGMA_ONCE)].map((match) => replacing(match, ""));
    const edits = [...includes, ...questions, ...onces];
    const comments = (this.request.isCompact ? commentEdits(text, COMMENT_OR_STRING) : []).filter(
      (comment) => !edits.some(({ start, end }) => comment.start < end && start < comment.end),
    );
    const body = applyEdits(text, [...edits, ...comments]).replace(LAST_BLANKS, "");
    const guard = onces.length > 0 ? this.guards.get(realPath(reading.path)) : undefined;
    return guard === undefined
      ? `${body}\n`
      : `#ifndef ${guard}\n#define ${guard}\n${body}\n#endif\n`;
  }

  /** `copy` is the library that the file is a part of, if the site has one of that name. */
  private survey(reading: Reading, copy?: string): void {
    const path = realPath(reading.path);
    if (this.inlined.has(path) && !this.guards.has(path))
      this.guards.set(path, `SEEDBED_ONCE_${this.guards.size}`);
    this.inlined.add(path);
    if (copy !== undefined)
      this.copySizes.set(copy, (this.copySizes.get(copy) ?? 0) + statSync(path).size);
    for (const reached of reading.includes.values()) {
      if (reached.file === undefined) continue;
      if (this.isInlined(reached, reading)) {
        this.inlinedNames.add(reached.name);
        this.survey(reached.file, this.isOfSite(reached.name) ? libraryOf(reached.name) : copy);
      } else this.noteLibrary(reached, reading);
    }
  }

  private noteLibrary({ name, file }: Reached, from: Reading): void {
    if (file === undefined || !this.isOfSite(name)) return;
    this.ofSite.set(name, file.path);
    if (this.isCopy(name, file, from)) this.leftCopies.add(libraryOf(name));
    for (const reached of file.includes.values()) {
      const isBeside = resolve(file.path, "..", reached.name) === resolve(reached.file?.path ?? "");
      this.noteLibrary(
        isBeside ? { ...reached, name: posix.join(name, "..", reached.name) } : reached,
        from,
      );
    }
  }

  private isOfSite(name: string): boolean {
    const { site } = this.request;
    return site === null
      ? ON_MOST_JUDGES.test(name) && !STANDARD.test(name)
      : site.cpp.headers.some((pattern) => pattern.test(name));
  }

  /** Whether the user has put a header there, and so may have changed it. No system has a package of ac-library. */
  private isCopy(name: string, { path }: Reading, from: Reading): boolean {
    return (
      this.placesOf(name, from).includes(resolve(path)) ||
      COPIED_TO_SYSTEM.test(realPath(path)) ||
      libraryOf(name) === "atcoder"
    );
  }

  private placesOf(name: string, from: Reading): string[] {
    return [resolve(from.path, ".."), ...this.folders].map((folder) => resolve(folder, name));
  }

  private isInlined({ name, file }: Reached, from: Reading): boolean {
    // On macOS, people keep one of their own.
    if (name === ALL_HEADERS) return false;
    const places = this.placesOf(name, from);
    if (file === undefined)
      return this.inlinedNames.has(name) || places.some((path) => this.inlined.has(realPath(path)));
    if (this.isOfSite(name))
      return this.isCopy(name, file, from) && !this.request.tooLarge?.includes(libraryOf(name));
    if (places.includes(resolve(file.path))) return true;
    return this.request.site !== null && (!STANDARD.test(name) || ADDED_TO_SYSTEM.test(file.path));
  }
}
