// The members of `performance`, but for the clock. `web/performance.py` forwards each to here.
"use strict";

const { invalidArgType, missingArgs } = require("support/errors");
const { expectFunction, expectObject } = require("support/expect");
const web = require("web");
const { now } = require("web/bindings/clock");
const timing = require("web/performance/entries");
const { announce, buffers } = require("web/performance/observer");

const { entries, markTimes } = timing;

function record(entry) {
  buffers[entries.of(entry).entryType].push(entry);
  announce(entry);
  return entry;
}

function clear(type, name) {
  const isKept = (entry) => name !== undefined && entries.of(entry).name !== name;
  buffers[type] = buffers[type].filter(isKept);
}

const optionalString = (value) => (value === undefined ? value : `${value}`);

function asEventTarget(method) {
  return (...args) => {
    const { EventTarget, becomeTarget, isEventTarget } = require("web/events");
    if (!isEventTarget(web.performance)) becomeTarget(web.performance);
    return Reflect.apply(EventTarget.prototype[method], web.performance, args);
  };
}

/** https://nodejs.org/api/perf_hooks.html#perf_hookstimerifyfn-options */
function timerify(fn, options = {}) {
  expectFunction(fn, "fn");
  const { histogram } = expectObject(options, "options");
  if (histogram !== undefined && typeof histogram?.record !== "function") {
    throw invalidArgType("options.histogram", "RecordableHistogram", histogram);
  }
  function finish(startTime, args) {
    const duration = now() - startTime;
    histogram?.record(Math.max(Math.ceil(duration * 1e6), 1));
    const fields = { name: fn.name, entryType: "function", startTime, duration, detail: args };
    announce(Object.assign(entries.create(timing.PerformanceNodeEntry, fields), args));
  }
  function timerified(...args) {
    const startTime = now();
    const result = new.target ? Reflect.construct(fn, args) : Reflect.apply(fn, this, args);
    if (!new.target && typeof result?.finally === "function") {
      return result.finally(() => finish(startTime, args));
    }
    finish(startTime, args);
    return result;
  }
  return Object.defineProperties(timerified, {
    length: { value: fn.length, enumerable: true },
    name: { value: `timerified ${fn.name}`, enumerable: true },
  });
}

module.exports = {
  ...timing.createQueries(() => Object.values(buffers).flat()),
  addEventListener: asEventTarget("addEventListener"),
  dispatchEvent: asEventTarget("dispatchEvent"),
  removeEventListener: asEventTarget("removeEventListener"),
  timerify,

  mark(...args) {
    const mark = new timing.PerformanceMark(...args);
    const { name, startTime } = entries.of(mark);
    markTimes.set(name, startTime);
    return record(mark);
  },

  measure(name, startOrOptions, endMark) {
    if (arguments.length === 0) throw missingArgs("name");
    return record(timing.createMeasure(`${name}`, startOrOptions, endMark));
  },

  clearMarks(name) {
    name = optionalString(name);
    if (name === undefined) markTimes.clear();
    else markTimes.delete(name);
    clear("mark", name);
  },

  clearMeasures: (name) => clear("measure", optionalString(name)),
  clearResourceTimings: (name) => clear("resource", optionalString(name)),
  markResourceTiming: (...args) => require("web/performance/resources").markResourceTiming(...args),

  setResourceTimingBufferSize(size) {
    if (arguments.length === 0) throw missingArgs("maxSize");
    require("web/performance/resources").setBufferSize(+size >>> 0);
  },

  eventLoopUtilization: (...args) => require("web/performance/loop").eventLoopUtilization(...args),
  getNodeTiming: () => require("web/performance/loop").nodeTiming,

  toJSON() {
    const { nodeTiming, eventLoopUtilization } = require("web/performance/loop");
    const { timeOrigin } = web.performance;
    return { nodeTiming, timeOrigin, eventLoopUtilization: eventLoopUtilization() };
  },
};
