// https://nodejs.org/api/dns.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent(
  "dns/promises",
  {},
  `Resolver getServers lookup lookupService resolve resolve4 resolve6 resolveAny resolveCaa
  resolveCname resolveMx resolveNaptr resolveNs resolvePtr resolveSoa resolveSrv resolveTxt
  reverse setDefaultResultOrder setServers`,
);
