// https://nodejs.org/api/inspector.html#promises-api
"use strict";

module.exports = { ...require("node/inspector") };
