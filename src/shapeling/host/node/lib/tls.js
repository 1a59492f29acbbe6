// https://nodejs.org/api/tls.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent(
  "tls",
  { DEFAULT_MIN_VERSION: "TLSv1.2", DEFAULT_MAX_VERSION: "TLSv1.3", rootCertificates: [] },
  `SecureContext Server TLSSocket checkServerIdentity connect createSecureContext createServer
  getCiphers`,
);
