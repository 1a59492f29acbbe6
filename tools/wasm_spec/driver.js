// Takes a script's steps through the standard API, and says what came of each. Both are JSON.
// Python does the judging, since it is much the faster at it. `values.py` explains the notation.
"use strict";

(stepsInJson, binaryData) => {
  const { Global, Instance, Memory, Module, Table, validate } = WebAssembly;
  const { CompileError, Exception, LinkError, RuntimeError } = WebAssembly;
  const errorClasses = { CompileError, Exception, LinkError, RangeError, RuntimeError };

  const binaries = new Uint8Array(binaryData);
  const bytesAt = ([start, end]) => binaries.subarray(start, end);

  function memoize(compute) {
    const known = new Map();
    return (key, detail) => {
      if (!known.has(key)) known.set(key, compute(key, detail));
      return known.get(key);
    };
  }

  // https://github.com/WebAssembly/spec/tree/main/interpreter#spectest-host-module
  const print = () => {};
  const spectest = {
    global_i32: new Global({ value: "i32" }, 666),
    global_i64: new Global({ value: "i64" }, 666n),
    global_f32: new Global({ value: "f32" }, 666.6),
    global_f64: new Global({ value: "f64" }, 666.6),
    memory: new Memory({ initial: 1, maximum: 2 }),
    table: new Table({ element: "anyfunc", initial: 10, maximum: 20 }),
    print,
    print_i32: print,
    print_i64: print,
    print_f32: print,
    print_f64: print,
    print_i32_f32: print,
    print_f64_f64: print,
  };
  const registry = new Map([["spectest", spectest]]);
  // For the suite an unknown module is a failure to link, where the API would throw a TypeError.
  const imports = new Proxy({}, { get: (_, name) => registry.get(name) ?? {} });

  const externNames = new Map();
  const parse = memoize((text) => {
    if (text === "null") return null;
    if (!text.startsWith("extern")) return text.endsWith("n") ? BigInt(text.slice(0, -1)) : +text;
    const object = {};
    externNames.set(object, text);
    return object;
  });

  function describe(value) {
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "number") return Object.is(value, -0) ? "-0" : `${value}`;
    return value === null ? "null" : (externNames.get(value) ?? typeof value);
  }

  function describeError(error) {
    const thrown = Object.keys(errorClasses).find((name) => error instanceof errorClasses[name]);
    return { thrown: thrown ?? `${error?.name}`, message: `${error?.message}` };
  }

  const compileAdapter = memoize((start, end) => new Module(bytesAt([start, end])));
  const adapt = memoize((callee, [start, end]) => {
    return new Instance(compileAdapter(start, end), { test: { function: callee } }).exports.adapted;
  });

  const exportsOf = new Map(); // By the index of the step that made the instance.
  const operations = {
    compile({ module }) {
      if (validate(bytesAt(module))) throw new Error("validate() accepts it");
      return new Module(bytesAt(module));
    },
    instantiate({ module }, index) {
      exportsOf.set(index, new Instance(new Module(bytesAt(module)), imports).exports);
    },
    register({ instance, name }) {
      registry.set(name, exportsOf.get(instance));
    },
    get({ instance, name }) {
      return exportsOf.get(instance)[name].value;
    },
    invoke({ instance, name, adapter, values }) {
      const callee = exportsOf.get(instance)[name];
      return (adapter ? adapt(callee, adapter) : callee)(...values.map(parse));
    },
  };

  function outcomeOf(step, index) {
    if (step.instance !== undefined && !exportsOf.has(step.instance)) return "no instance";
    try {
      const result = operations[step.operation](step, index);
      return Array.isArray(result) ? result.map(describe) : describe(result);
    } catch (error) {
      return describeError(error);
    }
  }

  return JSON.stringify(JSON.parse(stepsInJson).map(outcomeOf));
};
