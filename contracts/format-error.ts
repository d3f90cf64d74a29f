/** An input that breaks its problem's format. Whoever read the file adds its name. */
export class FormatError extends Error {
  readonly line: number;

  constructor(line: number, cause: string) {
    super(`line ${line}: ${cause}`);
    this.name = "FormatError";
    this.line = line;
  }
}
