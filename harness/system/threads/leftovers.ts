/** Notices what a job has left behind that could change the next job in the same thread. */

type Properties = Record<PropertyKey, unknown>;

/** An object as it was before any job ran. */
interface Original {
  object: Properties;
  keys: PropertyKey[];
  values: unknown[];
  enumerable: number;
}

/** The global objects that solvers use. Node's other globals are loaded only when they are read. */
const GLOBALS =
  /^(Math|JSON|Reflect|Atomics|Object|Function|Array|String|Number|Boolean|BigInt|Symbol|Date|RegExp|Map|Set|WeakMap|WeakSet|Promise|Error|Buffer|DataView|\w+Array|console|performance)$/;

const originals = new Map<object, Original>();

/** Adds an object, such as one of Node's modules, to those that are checked after each job. */
export function watchObject(value: unknown): void {
  if (Object(value) !== value || originals.has(value as object)) return;
  const object = value as Properties;
  const keys = Reflect.ownKeys(object).filter(
    (key) => Object.getOwnPropertyDescriptor(object, key)?.writable,
  );
  const values = keys.map((key) => object[key]);
  originals.set(object, { object, keys, values, enumerable: Object.keys(object).length });
}

let random = Math.random;

export function watchGlobals(): void {
  ({ random } = Math);
  // A plain object is much quicker to check than the environment that Node provides.
  process.env = { ...process.env };
  for (const name of Object.getOwnPropertyNames(globalThis).filter((each) => GLOBALS.test(each))) {
    const global = (globalThis as Properties)[name] as Properties;
    [global, global.prototype].forEach(watchObject);
  }
  [
    Object.getPrototypeOf(Int32Array.prototype),
    Object.getPrototypeOf(performance),
    process,
    process.env,
    process.hrtime,
    globalThis,
  ].forEach(watchObject);
}

const { is, keys: enumerableKeys, isExtensible } = Object;

function isChanged({ object, keys, values, enumerable }: Original): boolean {
  for (let at = 0; at < keys.length; at++) if (!is(object[keys[at]], values[at])) return true;
  return enumerableKeys(object).length !== enumerable || !isExtensible(object);
}

/** Whether a property of a watched object was replaced, deleted or added. It takes about 0.15 ms. */
export function globalsChanged(): boolean {
  for (const original of originals.values()) if (isChanged(original)) return true;
  return false;
}

/** A much quicker check, for the two most common changes: a new global variable, or a new `Math.random`. */
export function usualGlobalsChanged(): boolean {
  return (
    Math.random !== random ||
    enumerableKeys(globalThis).length !== originals.get(globalThis)?.enumerable
  );
}

/** The number of timers, sockets and the like that are open. A request to the file system ends by itself. */
export function countHandles(): number {
  return process.getActiveResourcesInfo().filter((kind) => !kind.includes("Req")).length;
}
