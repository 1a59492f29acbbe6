// https://nodejs.org/api/cluster.html: this is the primary, and it has no workers.
"use strict";

const { withAbsent } = require("node/absent");
const EventEmitter = require("node/events");

module.exports = withAbsent(
  "cluster",
  Object.assign(new EventEmitter(), {
    isPrimary: true,
    isMaster: true,
    isWorker: false,
    settings: {},
    workers: {},
  }),
  "Worker disconnect fork setupMaster setupPrimary",
);
