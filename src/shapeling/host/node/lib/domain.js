// https://nodejs.org/api/domain.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent("domain", { active: null }, "Domain create createDomain");
