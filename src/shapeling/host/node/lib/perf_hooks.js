// https://nodejs.org/api/perf_hooks.html
"use strict";

const { defineLazy } = require("support/tools");
const web = require("web");

const { performance } = web;

module.exports = {
  Performance: web.Performance,
  performance,
  eventLoopUtilization: performance.eventLoopUtilization,
  timerify: performance.timerify,
  constants: {
    NODE_PERFORMANCE_GC_MAJOR: 4,
    NODE_PERFORMANCE_GC_MINOR: 1,
    NODE_PERFORMANCE_GC_INCREMENTAL: 8,
    NODE_PERFORMANCE_GC_WEAKCB: 16,
    NODE_PERFORMANCE_GC_FLAGS_NO: 0,
    NODE_PERFORMANCE_GC_FLAGS_CONSTRUCT_RETAINED: 2,
    NODE_PERFORMANCE_GC_FLAGS_FORCED: 4,
    NODE_PERFORMANCE_GC_FLAGS_SYNCHRONOUS_PHANTOM_PROCESSING: 8,
    NODE_PERFORMANCE_GC_FLAGS_ALL_AVAILABLE_GARBAGE: 16,
    NODE_PERFORMANCE_GC_FLAGS_ALL_EXTERNAL_MEMORY: 32,
    NODE_PERFORMANCE_GC_FLAGS_SCHEDULE_IDLE: 64,
  },
};

defineLazy(module.exports, {
  PerformanceEntry: () => web.PerformanceEntry,
  PerformanceMark: () => web.PerformanceMark,
  PerformanceMeasure: () => web.PerformanceMeasure,
  PerformanceObserver: () => web.PerformanceObserver,
  PerformanceObserverEntryList: () => web.PerformanceObserverEntryList,
  PerformanceResourceTiming: () => web.PerformanceResourceTiming,
  createHistogram: () => require("node/perf_hooks/histogram").createHistogram,
  monitorEventLoopDelay: () => require("node/perf_hooks/histogram").monitorEventLoopDelay,
});
