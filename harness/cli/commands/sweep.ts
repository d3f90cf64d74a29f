import { sweep } from "../../operations/sweep.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { follow } from "../follow.ts";
import { presentingStudy } from "../present-study.ts";

export default async function sweepCommand(
  options: Typed<"sweep">,
  printing: Printing,
): Promise<void> {
  await presentingStudy(options, printing, (callbacks) =>
    follow(printing, (progress) => sweep({ ...options, ...callbacks, ...progress })),
  );
}
