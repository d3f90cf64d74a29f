import { once } from "node:events";
import { noConfig } from "../../config/load.ts";
import { parseCount } from "../../config/units.ts";
import { at } from "../../errors.ts";
import { serve } from "../../report/server.ts";
import { inWorkspace, type Workspace } from "../../runs/workspace.ts";
import { interruptibly, placeOptions } from "../follow.ts";
import type { Flags } from "../options.ts";
import { print, say } from "../terminal.ts";

const MAX_PORT = 65_535;

export default function viewCommand({
  port = "0",
  ...flags
}: Flags & { port?: string }): Promise<void> {
  const number = port === "0" ? 0 : at("--port", () => parseCount(port, MAX_PORT));
  const work = (workspace: Workspace): Promise<void> =>
    interruptibly(async (signal) => {
      const { server, url } = await serve(workspace, number);
      await print(`${url}\n`);
      say("Open that in a browser. Ctrl-C stops.");
      if (!signal.aborted) await once(signal, "abort");
      server.close().closeAllConnections();
    });
  return inWorkspace(placeOptions(flags), work, noConfig());
}
