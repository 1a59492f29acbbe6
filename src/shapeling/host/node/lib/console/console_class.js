// https://nodejs.org/api/console.html#class-console
"use strict";

const binding = require("node/bindings/console");
const { clear, writeQuietly } = require("node/console/output");
const { showsColors } = require("node/util/terminal");
const { codedError } = require("support/errors");
const { expectInteger, expectObject, expectOneOf } = require("support/expect");
const { defineHidden } = require("support/tools");

const kState = Symbol("state");

function expectWritable(stream, name) {
  if (typeof stream?.write === "function") return stream;
  const message = `Console expects a writable stream instance for ${name}`;
  throw codedError(TypeError, "ERR_CONSOLE_WRITABLE_STREAM", message);
}

/** `inspectOptions` may be a Map, with some for each stream. */
function readInspectOptions({ inspectOptions, colorMode }, stream) {
  if (inspectOptions === undefined) return undefined;
  expectObject(inspectOptions, "options.inspectOptions");
  const options = inspectOptions instanceof Map ? inspectOptions.get(stream) : inspectOptions;
  if (options?.colors !== undefined && colorMode !== undefined) {
    const message =
      'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
    throw codedError(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", message);
  }
  return options;
}

// Not a class, since it may be called without `new`.
function Console(...args) {
  if (!(this instanceof Console) || this === binding.globalObject()) return new Console(...args);
  const isPositional = !args[0] || typeof args[0].write === "function";
  const options = isPositional
    ? { stdout: args[0], stderr: args[1], ignoreErrors: args[2] }
    : args[0];
  const { stdout, stderr = stdout, ignoreErrors = true, colorMode = "auto" } = options;
  const { groupIndentation = 2 } = options;
  defineHidden(this, "_stdout", expectWritable(stdout, "stdout"));
  defineHidden(this, "_stderr", expectWritable(stderr, "stderr"));
  defineHidden(this, "_ignoreErrors", Boolean(ignoreErrors));
  expectOneOf(colorMode, "colorMode", ["auto", true, false]);
  expectInteger(groupIndentation, "groupIndentation", 0, 1000);
  const given = {
    stdout: readInspectOptions(options, stdout),
    stderr: readInspectOptions(options, stderr),
  };
  const output = {
    write: (name, text) =>
      this._ignoreErrors ? writeQuietly(this[`_${name}`], text) : this[`_${name}`].write(text),
    inspectOptions: (name) => ({
      colors: colorMode === "auto" ? showsColors(this[`_${name}`]) : colorMode,
      ...given[name],
    }),
    clear: () => clear(this._stdout),
  };
  defineHidden(this, kState, binding.create(this, output, groupIndentation));
  for (const name of binding.methodNames) {
    this[name] = Object.defineProperty(this[name].bind(this), "name", { value: name });
  }
}

for (const name of binding.methodNames) {
  Object.assign(Console.prototype, {
    [name](...values) {
      if (this?.[kState]) binding.run(this[kState], name, values);
      else binding.globalObject()[name](...values);
    },
  });
}

Object.defineProperty(Console, Symbol.hasInstance, {
  value(instance) {
    const isGlobal = this === Console && instance === binding.globalObject();
    return isGlobal || Object.prototype.isPrototypeOf.call(this.prototype, instance);
  },
});

module.exports = Console;
