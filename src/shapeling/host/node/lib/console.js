// https://nodejs.org/api/console.html
"use strict";

module.exports = require("node/bindings/console").globalObject();
