// https://nodejs.org/api/module.html#moduleregisterhooksoptions
"use strict";

const binding = require("node/bindings/module");
const { fileURLToPath, pathToFileURL } = require("node/url/files");
const { isAbsolute } = require("node/path");
const { codedError, show } = require("support/errors");
const { expectFunction, expectObject } = require("support/expect");
const web = require("web");

const Module = binding.moduleClass();
let registered = []; // The latest is first, and runs first.

function badResult(step, property, expected, value) {
  const message =
    `Expected ${expected} to be returned for the "${property}" from the "${step}" hook ` +
    `but got ${show(value)}.`;
  return codedError(TypeError, "ERR_INVALID_RETURN_PROPERTY_VALUE", message);
}

/** Each hook gets the next as its third argument, and the last gets `plain`. */
function runChain(step, subject, context, plain) {
  const hooks = registered.map((each) => each[step]).filter(Boolean);
  function runFrom(index, argument, changes) {
    Object.assign(context, changes);
    if (index === hooks.length) return plain(argument, context);
    let isPassedOn = false;
    const result = hooks[index](argument, context, (next, nextChanges) => {
      isPassedOn = true;
      return runFrom(index + 1, next, nextChanges);
    });
    if (isPassedOn || result?.shortCircuit) return result;
    throw badResult(step, "shortCircuit", "true", result?.shortCircuit);
  }
  return runFrom(0, subject);
}

function resolve(specifier, parentURL, kind, plain) {
  const context = { conditions: binding.conditions(kind), importAttributes: {}, parentURL };
  const url = runChain("resolve", specifier, context, plain)?.url;
  if (typeof url !== "string") throw badResult("resolve", "url", "a URL string", url);
  return url;
}

function toURL(filename) {
  if (isAbsolute(filename)) return pathToFileURL(filename).href;
  return Module.builtinModules.includes(filename)
    ? filename.replace(/^(node:)?/, "node:")
    : filename;
}

binding.useHooks({
  forImport: (specifier, parentURL) =>
    resolve(specifier, parentURL, "import", (given, context) =>
      binding.resolvePlainly(given, context.parentURL),
    ),

  forRequire(request, parent, isMain) {
    const parentURL = parent?.filename ? toURL(parent.filename) : undefined;
    return resolve(request, parentURL, "require", (given) => {
      const name = given.startsWith("file:") ? fileURLToPath(given) : given;
      return { url: toURL(Module._resolveFilename(name, parent, isMain)) };
    });
  },

  /** Nothing if the module stays as it is. */
  load(url, format, kind) {
    if (!registered.some((each) => each.load)) return undefined;
    let original;
    const context = { conditions: binding.conditions(kind), format, importAttributes: {} };
    const result = runChain("load", url, context, (given, { format: wanted }) => {
      const source = binding.readPlainly(given);
      if (given === url) original = source;
      return { format: wanted, source };
    });
    // As in Node, CommonJS with no source is left to `require`.
    const source = result?.source ?? binding.readPlainly(url);
    if (source === original && result.format === format) return undefined;
    const text = typeof source === "string" ? source : new web.TextDecoder().decode(source);
    return { text, format: result?.format };
  },
});

function registerHooks(options) {
  const { resolve, load } = expectObject(options, "hooks");
  if (resolve !== undefined) expectFunction(resolve, "hooks.resolve");
  if (load !== undefined) expectFunction(load, "hooks.load");
  const hooks = {
    resolve,
    load,
    deregister() {
      registered = registered.filter((each) => each !== hooks);
    },
  };
  registered = [hooks, ...registered];
  return hooks;
}

module.exports = { registerHooks };
