// https://nodejs.org/api/repl.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent("repl", {}, "REPLServer Recoverable start");
