import type { Readable } from "node:stream";

/** Calls back for each line. Unlike `readline`, it splits at LF alone, as lines of JSON need. */
export function onLines(stream: Readable, take: (line: string) => void): void {
  let rest = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) take(line);
  });
}
