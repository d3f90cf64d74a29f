import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { withFile } from "../errors.ts";
import type { Lane } from "../execution/lane.ts";
import { runTool } from "../execution/processes/tool.ts";
import { namedFiles } from "../solvers/find-files.ts";
import type { Command } from "../store/format.ts";
import { textOf, wholeFile } from "../store/payload.ts";

const MAX_PICTURE_BYTES = 8 << 20;

/** A command that can run in any folder: each argument that names a file of `root` is made absolute. */
export function anchored(command: Command, root: string): Command {
  const findsManifest = command[0] === "cargo" && !command.includes("--manifest-path");
  const whole = findsManifest ? command.toSpliced(2, 0, "--manifest-path", "Cargo.toml") : command;
  return whole.map((argument, place) => {
    const isPath = place > 0 ? namedFiles([argument], root).length > 0 : /[\\/]/.test(argument);
    return isPath ? resolve(root, argument) : argument;
  });
}

/** An empty folder of the lane's, for a tool that writes files under fixed names. */
export function emptyFolder(lane: Lane): string {
  const folder = lane.file("tool");
  withFile("create", folder, () => {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
  });
  return folder;
}

/** The HTML or SVG that a visualiser writes or prints. It runs alone in a folder, so nothing can overwrite that. */
export async function pictureBy(
  command: Command,
  root: string,
  lane: Lane,
): Promise<string | undefined> {
  const folder = emptyFolder(lane);
  const { stdout } = await runTool(lane, anchored(command, root), folder);
  const written = readdirSync(folder).find((name) => /\.(html?|svg)$/i.test(name));
  const picture = written === undefined ? stdout : wholeFile(join(folder, written));
  const text = picture.length > MAX_PICTURE_BYTES ? "" : textOf(picture);
  return /<(svg|html|canvas)/i.test(text) || (written !== undefined && text !== "")
    ? text
    : undefined;
}
