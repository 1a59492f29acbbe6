// Members of the modules that need a socket, another process or V8 itself.
"use strict";

const { unsupported } = require("support/errors");
const { defineLazy } = require("support/tools");

function refusal(feature, name) {
  const refuse = function () {
    throw unsupported(feature);
  };
  return Object.defineProperty(refuse, "name", { value: name });
}

/**
 * Adds functions that throw when they are called, since packages import far more than they use.
 * One whose name has a capital is a class, which can be extended.
 */
function withAbsent(moduleName, members, names) {
  const makers = {};
  for (const name of names.trim().split(/\s+/)) {
    makers[name] = () => refusal(`${moduleName}.${name}`, name);
  }
  return defineLazy(members, makers);
}

module.exports = { withAbsent };
