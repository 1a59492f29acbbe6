// https://nodejs.org/api/worker_threads.html: this is the main thread, and it can start no other.
"use strict";

const { withAbsent } = require("node/absent");
const { defineLazy } = require("support/tools");

const environment = new Map();
const messaging = () => require("web/messaging");

const members = defineLazy(
  {
    isMainThread: true,
    isInternalThread: false,
    threadId: 0,
    parentPort: null,
    workerData: null,
    resourceLimits: {},
    SHARE_ENV: Symbol.for("nodejs.worker_threads.SHARE_ENV"),
    getEnvironmentData: (key) => environment.get(key),
    setEnvironmentData(key, value) {
      if (value === undefined) environment.delete(key);
      else environment.set(key, value);
    },
  },
  {
    BroadcastChannel: () => messaging().BroadcastChannel,
    MessageChannel: () => messaging().MessageChannel,
    MessagePort: () => messaging().MessagePort,
    markAsUncloneable: () => require("web/bindings/cloning").markAsUncloneable,
    receiveMessageOnPort: () => messaging().receiveMessageOnPort,
  },
);

module.exports = withAbsent(
  "worker_threads",
  members,
  "Worker markAsUntransferable moveMessagePortToContext postMessageToThread",
);
