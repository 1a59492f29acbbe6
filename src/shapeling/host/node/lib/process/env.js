// `process.env`: the context's own copy of the variables that it was given or granted.
"use strict";

const { environment } = require("node/bindings/process");
const { codedError } = require("support/errors");

function store(variables, name, value) {
  const [key, text] = [`${name}`, `${value}`];
  const property = { value: text, writable: true, enumerable: true, configurable: true };
  return key === "" || Reflect.defineProperty(variables, key, property);
}

module.exports = new Proxy(environment(), {
  set: store,
  defineProperty(variables, name, { get, set, value, writable, enumerable, configurable }) {
    if (writable && enumerable && configurable) return store(variables, name, value);
    const problem =
      get || set
        ? "does not accept an accessor(getter/setter) descriptor"
        : "only accepts a configurable, writable, and enumerable data descriptor";
    throw codedError(TypeError, "ERR_INVALID_OBJECT_DEFINE_PROPERTY", `'process.env' ${problem}`);
  },
});
