// The constants of `os`, `fs` and `crypto` in one object, as old packages want them.
"use strict";

const { dlopen, errno, priority, signals } = require("node/os").constants;

module.exports = Object.freeze({
  ...dlopen,
  ...errno,
  ...priority,
  ...signals,
  ...require("node/fs/constants"),
  ...require("node/crypto/constants"),
});
