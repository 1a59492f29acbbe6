// https://nodejs.org/api/inspector.html: there is never one to talk to.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent(
  "inspector",
  { url: () => undefined, close() {} },
  "Session open waitForDebugger",
);
