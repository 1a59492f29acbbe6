// Runs a family until it is stopped, and then uses what it was working on.

var kept = [];

function keep(value) {
  if (typeof value === "object" || typeof value === "function") kept[kept.length] = value;
  return value;
}

function spin(name) {
  for (;;) {
    kept = [];
    const result = families[name](keep);
    if (result?.then) return void result.then(() => spin(name));
  }
}

// Runs a family with few frames to spare, and with one more each time. Returns how often it failed.
function overflow(name, spare, tries) {
  let failures = 0;
  kept = [];
  (function descend() {
    try {
      descend();
    } catch (error) {
      if (spare-- > 0) throw error;
      try {
        const result = families[name](keep);
        if (result?.catch) result.catch(() => failures++);
      } catch (failure) {
        if (++failures < tries) throw failure;
      }
    }
  })();
  return failures;
}

async function outcome(name) {
  return JSON.stringify(await families[name]((value) => value));
}

function expectSame(what, actual, expected) {
  const show = (value) => (Array.isArray(value) ? `[${value.map(String)}]` : String(value));
  if (show(actual) !== show(expected)) {
    throw new Error(`${what}: ${show(actual)} instead of ${show(expected)}`);
  }
}

// What inline caches and enum caches say must be what the object holds.
function useProperties(object) {
  const listed = [], expected = new Set(), hidden = new Set();
  for (const key in object) listed.push(key);
  for (let holder = object; holder; holder = Object.getPrototypeOf(holder)) {
    for (const key of Object.getOwnPropertyNames(holder)) {
      const property = Object.getOwnPropertyDescriptor(holder, key);
      if (hidden.has(key)) continue;
      hidden.add(key);
      if (property.enumerable) expected.add(key);
      if (property.enumerable && "value" in property && !Object.is(object[key], property.value)) {
        throw new Error(`${key} is read wrongly`);
      }
    }
  }
  expectSame("for-in", listed, [...expected]);
  expectSame("a cached method", object.greet === Reflect.get(object, "greet"), true);
  expectSame("a cached value", object.shared, Reflect.get(object, "shared"));
  if (Object.isExtensible(object)) {
    object.added = object;
    expectSame("an added property", object.added === object && delete object.added, true);
  }
}

function useArray(array) {
  const { length } = array, items = [];
  for (let i = 0; i < length; i++) items.push(array[i] ?? "");
  expectSame("indices past the end", Object.keys(array).filter((key) => key >= length), []);
  expectSame("the spread's length", [...array].length, length);
  expectSame("join", array.join("|"), items.join("|"));
  if (Object.isExtensible(array) && Object.getOwnPropertyDescriptor(array, "length").writable) {
    expectSame("push and pop", [array.push("x"), array[length], array.pop()], [length + 1, "x", "x"]);
  } else {
    expectSame("a store past the end", ((array[length] = 1), array.length), length);
  }
}

function useCollection(collection) {
  const keys = [...collection.keys()];
  expectSame("size", keys.filter((key) => collection.has(key)).length, collection.size);
  for (const key of keys) collection.delete(key);
  for (const key of keys) (collection.add ?? collection.set).call(collection, key, 0);
  expectSame("the keys put back", [...collection.keys()], keys);
}

function useTypedArray(array) {
  expectSame("elements", Object.keys(array).length * array.BYTES_PER_ELEMENT, array.byteLength);
  expectSame("past the end", array[array.length], undefined);
  if (!array.length) return;
  const copy = new array.constructor(array.buffer, array.byteOffset, array.length);
  array[0] = array[array.length - 1];
  expectSame("another view", [...copy], [...array]);
}

function useUrl(url) {
  expectSame("href", new URL(url.href).href, url.href);
  expectSame("the query", `${new URLSearchParams(url.search)}`, `${url.searchParams}`);
}

function use(value) {
  if (value instanceof Array) useArray(value);
  else if (value instanceof Map || value instanceof Set) useCollection(value);
  else if (value.BYTES_PER_ELEMENT) useTypedArray(value);
  else if (value instanceof Iterator) expectSame("an iterator", typeof value.next().done, "boolean");
  else if (value instanceof WeakMap) expectSame("a weak entry", value.set(use, 1).get(use), 1);
  else if (value instanceof RegExp) expectSame("a pattern", "a tw".search(value), "a tw".search(new RegExp(value)));
  else if (value instanceof Date) expectSame("a date", `${value}`, `${new Date(+value)}`);
  else if (value instanceof Error) expectSame("a stack", typeof value.stack, "string");
  else if (value instanceof URL) useUrl(value);
  else if (value instanceof DisposableStack) value.dispose();
  else if (value instanceof Promise) value.catch(() => {});
  else if (value[Symbol.asyncIterator]) value.next().catch(() => {});
  if (!(value.length > 100)) useProperties(value);
}

function useKept() {
  // Newest first, so that no iterator is ended by one that draws on it.
  for (const value of kept.splice(0).reverse()) if (value !== null) use(value);
}
