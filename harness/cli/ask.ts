/** Questions at a terminal. */

import type { Interface } from "node:readline";
import { createInterface } from "node:readline";
import { EXIT } from "./exit-codes.ts";
import { say } from "./terminal.ts";

/** One reader serves all questions, so that no line that was typed early is lost. */
export class Asker {
  private reader?: Interface;
  private lines?: AsyncIterator<string>;
  private isClosed = false;

  /** Undefined if nobody is there to answer. */
  static atTerminal(): Asker | undefined {
    return process.stdin.isTTY && process.stderr.isTTY ? new Asker() : undefined;
  }

  /** Asks until the answer has no fault. After Ctrl-D, every answer is empty. */
  async ask(
    text: string,
    prompt: string,
    faultOf: (answer: string) => string | null,
  ): Promise<string> {
    this.reader ??= createInterface({ input: process.stdin, output: process.stderr })
      .on("SIGINT", () => process.exit(EXIT.interrupted))
      .on("close", () => {
        this.isClosed = true;
      });
    this.lines ??= this.reader[Symbol.asyncIterator]();
    for (let message: string | null = text; ; ) {
      if (!this.isClosed) {
        say(message);
        this.reader.setPrompt(prompt);
        this.reader.prompt();
      }
      const { done, value } = await this.lines.next();
      if (done) return "";
      message = faultOf(value);
      if (message === null) return value;
    }
  }

  close(): void {
    this.reader?.close();
  }
}
