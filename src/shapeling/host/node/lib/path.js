// https://nodejs.org/api/path.html
"use strict";

const { platform } = require("node/bindings/process");

module.exports = require(platform === "win32" ? "node/path/win32" : "node/path/posix");
