// https://nodejs.org/api/dgram.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent("dgram", {}, "Socket createSocket");
