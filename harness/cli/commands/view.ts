import { once } from "node:events";
import { view } from "../../operations/view.ts";
import type { Typed } from "../../options/commands.ts";
import { interruptibly } from "../follow.ts";
import { print, say } from "../terminal.ts";

export default async function viewCommand(options: Typed<"view">): Promise<void> {
  return interruptibly(async (signal) => {
    const server = await view(options);
    await print(`${server.url}\n`);
    say("Open that in a browser. Ctrl-C stops.");
    if (!signal.aborted) await once(signal, "abort");
    await server.close();
  });
}
