// https://nodejs.org/api/wasi.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent("wasi", {}, "WASI");
