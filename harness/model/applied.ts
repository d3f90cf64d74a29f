export interface EditedLine {
  file: string;
  line: number;
  /** Null if the line is new. */
  before: string | null;
  after: string;
}

export interface Applied {
  /** False if the tuning has no confirmed winner. Nothing is changed then. */
  applied: boolean;
  lines: EditedLine[];
}
