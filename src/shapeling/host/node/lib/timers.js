// https://nodejs.org/api/timers.html
"use strict";

const { defineLazy } = require("support/tools");

module.exports = defineLazy(
  { ...require("node/timers/handles") },
  { promises: () => require("node/timers/promises") },
);
