// https://nodejs.org/api/module.html. The members that take part in `require` are in Python.
"use strict";

const binding = require("node/bindings/module");
const { withAbsent } = require("node/absent");
const { expectBoolean, expectObject } = require("support/expect");

const Module = binding.moduleClass();
const builtinModules = Object.freeze(binding.builtinModules);
const sourceMapsSupport = { enabled: false, nodeModules: false, generatedCode: false };

function isBuiltin(name) {
  return builtinModules.some(
    (each) => name === each || name === `node:${each.replace("node:", "")}`,
  );
}

/** It is a wish: a trace may keep its generated positions. */
function setSourceMapsSupport(enabled, options = {}) {
  expectBoolean(enabled, "enabled");
  const { nodeModules = false, generatedCode = false } = expectObject(options, "options");
  expectBoolean(nodeModules, "options.nodeModules");
  expectBoolean(generatedCode, "options.generatedCode");
}

/** 0 for a file, 1 for a folder, and less for neither. */
function stat(path) {
  const fs = require("node/fs");
  return fs.existsSync(path) ? Number(fs.statSync(path).isDirectory()) : -2;
}

const compileCacheStatus = { FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 };

Object.assign(Module, {
  Module,
  builtinModules,
  constants: { compileCacheStatus },
  globalPaths: binding.globalFolders(),
  isBuiltin,
  syncBuiltinESMExports: () => binding.syncBuiltinExports(),
  wrap: (source) => `${Module.wrapper[0]}${source}${Module.wrapper[1]}`,
  wrapper: ["(function (exports, require, module, __filename, __dirname) { ", "\n});"],
  // The host decides about the code cache.
  enableCompileCache: () => ({ status: compileCacheStatus.DISABLED }),
  flushCompileCache() {},
  getCompileCacheDir: () => undefined,
  findSourceMap: () => undefined,
  getSourceMapsSupport: () => ({ ...sourceMapsSupport }),
  registerHooks: (hooks) => require("node/module/hooks").registerHooks(hooks),
  setSourceMapsSupport,
  _initPaths() {
    Module.globalPaths = binding.globalFolders(require("node/process").env.NODE_PATH ?? "");
  },
  _pathCache: Object.create(null),
  _stat: stat,
});

module.exports = withAbsent(
  "module",
  Module,
  "SourceMap findPackageJSON register runMain stripTypeScriptTypes",
);
