// https://nodejs.org/api/sqlite.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent("sqlite", {}, "DatabaseSync StatementSync backup");
