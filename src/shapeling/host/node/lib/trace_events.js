// https://nodejs.org/api/tracing.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent(
  "trace_events",
  { getEnabledCategories: () => undefined },
  "createTracing",
);
