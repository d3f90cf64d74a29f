export type ParamValue = number | boolean | string;
export type Params = Record<string, ParamValue>;

/** One parameter of a solver: its type, its default and the values that it accepts. */
export type ParamSpec = { description?: string } & (
  | { type: "int" | "real"; default: number; min?: number; max?: number }
  | { type: "bool"; default: boolean }
  | { type: "choice"; default: string; choices: readonly string[] }
  | { type: "text"; default: string }
);

/** A bare value declares a `real`, `bool` or `text` parameter with that default. */
export type ParamDeclarations = Record<string, ParamSpec | ParamValue>;

type Widen<Value> = Value extends number ? number : Value extends boolean ? boolean : string;

type ValueOf<Declaration> = Declaration extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Widen<Declaration extends { default: infer Value } ? Value : Declaration>;

/** The values that a solver receives for the parameters that it declared. */
export type ParamsOf<Declared extends ParamDeclarations> = {
  readonly [Name in keyof Declared]: ValueOf<Declared[Name]>;
};
