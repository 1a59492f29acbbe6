// An old name of `util`.
"use strict";

const { emitWarning } = require("support/tools");

emitWarning("sys is deprecated. Use `node:util` instead.", "DeprecationWarning", "DEP0025");

module.exports = require("node/util");
