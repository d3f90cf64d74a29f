import { plain } from "./format.ts";

/** Lines that follow the cause of a crash: a stack trace, Rust's advice, a shell's report, a metric. */
const AFTERWORD =
  /^(at \S|note: |stack backtrace:|\d+: |Node\.js v|\[(DATA|BEST)\]|(.*: )?(Aborted|Segmentation fault)( \(core dumped\))?$)/;

/** A failure's message on one line. If its first line ends with a colon, a log follows, whose last line says most. */
export function reasonOf(message: string | null): string {
  const [first, ...rest] = plain(message ?? "")
    .split("\n")
    .map((line) => line.trim());
  const last = rest.findLast((line) => line !== "" && !AFTERWORD.test(line)) ?? rest.at(-1);
  return first.endsWith(":") && last !== undefined ? `${first} ${last}` : first;
}
