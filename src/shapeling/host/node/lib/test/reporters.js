// https://nodejs.org/api/test.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent("test/reporters", {}, "dot junit lcov spec tap");
