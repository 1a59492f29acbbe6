// https://nodejs.org/api/net.html, without sockets.
"use strict";

const { withAbsent } = require("node/absent");
const { expectBoolean, expectInt32 } = require("support/expect");

const isIP = (text) => require("node/bindings/net").ipVersion(text);
const defaults = { autoSelectFamily: true, attemptTimeout: 250 };

const members = {
  isIP,
  isIPv4: (text) => isIP(text) === 4,
  isIPv6: (text) => isIP(text) === 6,
  getDefaultAutoSelectFamily: () => defaults.autoSelectFamily,
  setDefaultAutoSelectFamily(value) {
    defaults.autoSelectFamily = expectBoolean(value, "value");
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => defaults.attemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    defaults.attemptTimeout = Math.max(expectInt32(value, "value", 1), 10);
  },
};

module.exports = withAbsent(
  "net",
  members,
  `BlockList Server Socket SocketAddress Stream connect createConnection createServer`,
);
