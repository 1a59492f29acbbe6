// How the event loop has spent its time.
// https://nodejs.org/api/perf_hooks.html#class-performancenodetiming
"use strict";

const clock = require("web/bindings/clock");
const { PerformanceEntry, defineEntry, entries } = require("web/performance/entries");

let knownStart = -1;

function loopStart() {
  if (knownStart < 0) knownStart = clock.loopStart();
  return knownStart;
}

class PerformanceNodeTiming extends PerformanceEntry {}

// A context's clock starts when it is ready, so the stages of Node's start-up are all at 0.
const fields = {
  name: "node",
  entryType: "node",
  startTime: 0,
  get duration() {
    return clock.now();
  },
  nodeStart: 0,
  v8Start: 0,
  bootstrapComplete: 0,
  environment: 0,
  get loopStart() {
    return loopStart();
  },
  loopExit: -1,
  get idleTime() {
    return clock.idleTime();
  },
};
defineEntry(PerformanceNodeTiming, Object.keys(fields));

/** Since the loop began, since `later`, or between `earlier` and `later`. */
function eventLoopUtilization(later, earlier) {
  if (loopStart() < 0) return { idle: 0, active: 0, utilization: 0 };
  const idleTime = clock.idleTime();
  const present = { idle: idleTime, active: clock.now() - loopStart() - idleTime };
  const [end, start] = earlier ? [later, earlier] : [present, later ?? { idle: 0, active: 0 }];
  const idle = end.idle - start.idle;
  const active = end.active - start.active;
  return { idle, active, utilization: active / (idle + active) };
}

module.exports = {
  eventLoopUtilization,
  nodeTiming: entries.create(PerformanceNodeTiming, fields),
};
