// https://nodejs.org/api/dns.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");
const promises = require("node/dns/promises");

const flags = { ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };

module.exports = withAbsent("dns", { ...flags, promises }, Object.keys(promises).join(" "));
