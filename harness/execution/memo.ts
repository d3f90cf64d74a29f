/** Makes one value for each definition, taking equal definitions as one. */
export class Memo<Definition extends object, Value> {
  private readonly make: (definition: Definition) => Value;
  private readonly byObject = new WeakMap<Definition, Value>();
  private readonly byText = new Map<string, Value>();

  constructor(make: (definition: Definition) => Value) {
    this.make = make;
  }

  get(definition: Definition): Value {
    let value = this.byObject.get(definition);
    if (value === undefined) {
      const text = JSON.stringify(definition);
      value = this.byText.get(text) ?? this.make(definition);
      this.byText.set(text, value);
      this.byObject.set(definition, value);
    }
    return value;
  }
}
