// https://nodejs.org/api/vm.html
"use strict";

const binding = require("node/bindings/vm");
const { invalidArgType, unsupported } = require("support/errors");
const { expectArray, expectBoolean, expectInt32, expectObject } = require("support/expect");
const { expectOneOf, expectString, expectUint32, expectView } = require("support/expect");

const constants = Object.freeze({
  __proto__: null,
  USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol("vm_dynamic_import_main_context_default"),
  DONT_CONTEXTIFY: Symbol("vm_context_no_contextify"),
});

const realms = new WeakMap(); // By the object that stands for each context.

const withFilename = (options) => (typeof options === "string" ? { filename: options } : options);

function isContext(object) {
  if (typeof object !== "object" || object === null)
    throw invalidArgType("object", "Object", object);
  return realms.has(object);
}

function realmOf(context) {
  if (!isContext(context)) throw invalidArgType("contextifiedObject", "vm.Context", context);
  return realms.get(context);
}

function createContext(sandbox = {}, options = {}) {
  const isPlain = sandbox === constants.DONT_CONTEXTIFY;
  if (!isPlain && isContext(sandbox)) return sandbox;
  const { name = "", origin = "", codeGeneration = {} } = expectObject(options, "options");
  expectString(name, "options.name");
  expectString(origin, "options.origin");
  const { strings = true, wasm = true } = expectObject(codeGeneration, "options.codeGeneration");
  expectBoolean(strings, "options.codeGeneration.strings");
  expectBoolean(wasm, "options.codeGeneration.wasm");
  if (expectOneOf(options.microtaskMode, "options.microtaskMode", ["afterEvaluate", undefined])) {
    throw unsupported("vm's microtaskMode", "all contexts share one queue of jobs");
  }
  const realm = binding.createRealm(isPlain ? null : sandbox, strings, wasm);
  const context = isPlain ? binding.globalOf(realm) : sandbox;
  realms.set(context, realm);
  return context;
}

function createContextFor(sandbox, options) {
  const { contextName: name, contextOrigin: origin, microtaskMode } = options ?? {};
  const codeGeneration = options?.contextCodeGeneration;
  if (name !== undefined) expectString(name, "options.contextName");
  if (origin !== undefined) expectString(origin, "options.contextOrigin");
  return createContext(sandbox, { codeGeneration, microtaskMode });
}

/** The engine has its own code cache, so `cachedData` is only checked. */
function parse(code, options, defaultName, linesBefore = 0) {
  const {
    filename = defaultName,
    lineOffset = 0,
    columnOffset = 0,
  } = expectObject(options, "options");
  const { cachedData, produceCachedData = false } = options;
  expectString(filename, "options.filename");
  expectInt32(lineOffset, "options.lineOffset");
  expectInt32(columnOffset, "options.columnOffset");
  if (cachedData !== undefined) expectView(cachedData, "options.cachedData");
  expectBoolean(produceCachedData, "options.produceCachedData");
  return binding.parse(code, filename, lineOffset - linesBefore, columnOffset);
}

function run(source, realm, options = {}) {
  const { timeout, displayErrors = true, breakOnSigint = false } = expectObject(options, "options");
  if (timeout !== undefined) expectUint32(timeout, "options.timeout", 1);
  expectBoolean(displayErrors, "options.displayErrors");
  expectBoolean(breakOnSigint, "options.breakOnSigint");
  return binding.run(source, realm, timeout);
}

class Script {
  #source;

  constructor(code, options = {}) {
    const text = `${code}`;
    this.#source = parse(text, withFilename(options), "evalmachine.<anonymous>");
    this.sourceMapURL = /^\/\/[#@] sourceMappingURL=(\S+)\s*$/m.exec(text)?.[1];
    if (options.cachedData !== undefined) this.cachedDataRejected = true;
  }

  runInThisContext(options) {
    return run(this.#source, null, options);
  }

  runInContext(context, options) {
    return run(this.#source, realmOf(context), options);
  }

  runInNewContext(sandbox, options) {
    return this.runInContext(createContextFor(sandbox, options), options);
  }

  createCachedData() {
    return require("node/buffer").Buffer.alloc(0);
  }
}

function compileFunction(code, params = [], options = {}) {
  expectString(code, "code");
  expectArray(params, "params").forEach((name, i) => expectString(name, `params[${i}]`));
  const { parsingContext, contextExtensions = [] } = expectObject(options, "options");
  if (parsingContext !== undefined && !realms.has(parsingContext)) {
    throw invalidArgType("options.parsingContext", "Context", parsingContext);
  }
  const scopes = expectArray(contextExtensions, "options.contextExtensions").map((each, i) => {
    expectObject(each, `options.contextExtensions[${i}]`);
    return `with (this[${i}]) `;
  });
  const literal = `function (${params.join(", ")}) {\n${code}\n}`;
  const source = parse(`(function () { ${scopes.join("")}return ${literal} })`, options, "", 1);
  Function(...params, code); // It throws if the code closes the braces that were put around it.
  return run(source, realms.get(parsingContext)).call(contextExtensions);
}

function runInContext(code, context, options) {
  realmOf(context);
  return new Script(code, options).runInContext(context, withFilename(options));
}

function runInNewContext(code, sandbox, options) {
  return new Script(code, options).runInNewContext(sandbox, withFilename(options));
}

function runInThisContext(code, options) {
  return new Script(code, options).runInThisContext(withFilename(options));
}

module.exports = {
  Script,
  compileFunction,
  constants,
  createContext,
  createScript: (code, options) => new Script(code, options),
  isContext,
  measureMemory: () => Promise.reject(unsupported("vm.measureMemory")),
  runInContext,
  runInNewContext,
  runInThisContext,
};
