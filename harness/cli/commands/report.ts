import { report } from "../../operations/report.ts";
import type { Typed } from "../../options/commands.ts";
import { say } from "../terminal.ts";

export default async function reportCommand(options: Typed<"report">): Promise<void> {
  const { out } = options;
  const page = await report(options);
  say(`Wrote ${out} (${(Buffer.byteLength(page) / 2 ** 20).toFixed(1)} MB).`);
}
