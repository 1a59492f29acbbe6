// https://nodejs.org/api/child_process.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent(
  "child_process",
  {},
  "ChildProcess exec execFile execFileSync execSync fork spawn spawnSync",
);
