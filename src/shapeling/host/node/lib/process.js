"use strict";
const { nextTick } = require("support/tools");
module.exports = { nextTick, env: {}, platform: "linux" };
