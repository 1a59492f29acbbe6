// https://nodejs.org/api/perf_hooks.html#class-histogram
"use strict";

const loop = require("support/bindings/loop");
const { illegalConstructor, invalidArgType, outOfRange } = require("support/errors");
const { expectInteger, expectNumber, expectObject } = require("support/expect");
const { customInspect } = require("support/tools");
const { internalSlot } = require("support/webidl");
const { Samples } = require("node/perf_hooks/samples");
const { now } = require("web/bindings/clock");
const { defineClone } = require("web/bindings/cloning");

const MAX_INT64 = 2n ** 63n - 1n; // The minimum of no values.

const histograms = internalSlot("Histogram");
const monitors = internalSlot("ELDHistogram");

function toValue(value, name, min = 1) {
  if (typeof value !== "bigint") return expectInteger(value, name, min);
  if (value < min || value > MAX_INT64)
    throw outOfRange(name, `>= ${min} && <= ${MAX_INT64}`, value);
  return Number(value);
}

/** Records the nanoseconds since the last call. */
function recordDelta(samples) {
  const time = now();
  if (samples.lastTime !== undefined) samples.record(Math.ceil((time - samples.lastTime) * 1e6));
  samples.lastTime = time;
}

function summaryOf({ min, max, mean, exceeds, stddev, count, percentiles }) {
  return { min, max, mean, exceeds, stddev, count, percentiles };
}

class Histogram {
  constructor() {
    throw illegalConstructor();
  }

  get count() {
    return histograms.of(this).count;
  }

  get countBigInt() {
    return BigInt(this.count);
  }

  get min() {
    return Number(this.minBigInt);
  }

  get minBigInt() {
    return BigInt(histograms.of(this).min ?? MAX_INT64);
  }

  get max() {
    return histograms.of(this).max;
  }

  get maxBigInt() {
    return BigInt(this.max);
  }

  get mean() {
    return histograms.of(this).mean;
  }

  get exceeds() {
    return histograms.of(this).exceeds;
  }

  get exceedsBigInt() {
    return BigInt(this.exceeds);
  }

  get stddev() {
    return histograms.of(this).stddev;
  }

  percentile(percent) {
    const samples = histograms.of(this);
    if (!(expectNumber(percent, "percentile") > 0 && percent <= 100)) {
      throw outOfRange("percentile", "> 0 && <= 100", percent);
    }
    return samples.percentile(percent);
  }

  percentileBigInt(percent) {
    return BigInt(this.percentile(percent));
  }

  get percentiles() {
    return histograms.of(this).percentiles;
  }

  get percentilesBigInt() {
    return new Map(Array.from(this.percentiles, ([percent, value]) => [percent, BigInt(value)]));
  }

  reset() {
    histograms.of(this).reset();
  }

  toJSON() {
    const { count, percentiles, ...others } = summaryOf(this);
    return { count, ...others, percentiles: Object.fromEntries(percentiles) };
  }

  [customInspect](depth, options, inspect) {
    if (depth < 0) return `[${this.constructor.name}]`;
    return `Histogram ${inspect(summaryOf(this), { ...options, depth })}`;
  }
}

class RecordableHistogram extends Histogram {
  record(value) {
    histograms.of(this).record(toValue(value, "val"));
  }

  recordDelta() {
    recordDelta(histograms.of(this));
  }

  add(other) {
    if (!(other instanceof RecordableHistogram)) {
      throw invalidArgType("other", "RecordableHistogram", other);
    }
    histograms.of(this).add(histograms.of(other));
  }
}

class ELDHistogram extends Histogram {
  enable() {
    const monitor = monitors.of(this);
    if (monitor.timer !== undefined) return false;
    const samples = histograms.of(this);
    const sample = () => {
      recordDelta(samples);
      monitor.timer = loop.startTimer(sample, monitor.resolution);
      loop.setRef(monitor.timer, false);
    };
    samples.lastTime = undefined;
    sample();
    return true;
  }

  disable() {
    const monitor = monitors.of(this);
    if (monitor.timer === undefined) return false;
    loop.cancel(monitor.timer);
    monitor.timer = undefined;
    return true;
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

// As in Node, a clone shares the samples.
for (const Class of [Histogram, RecordableHistogram]) {
  defineClone(Class.prototype, (histogram) => histograms.create(Class, histograms.of(histogram)));
}

function createHistogram(options = {}) {
  const {
    lowest = 1,
    highest = Number.MAX_SAFE_INTEGER,
    figures = 3,
  } = expectObject(options, "options");
  const low = toValue(lowest, "options.lowest");
  const high = toValue(highest, "options.highest", 2 * low);
  expectInteger(figures, "options.figures", 1, 5);
  return histograms.create(RecordableHistogram, new Samples(low, high, figures));
}

function monitorEventLoopDelay(options = {}) {
  const { resolution = 10 } = expectObject(options, "options");
  expectInteger(resolution, "options.resolution", 1);
  const histogram = histograms.create(ELDHistogram, new Samples(1000));
  return monitors.attach(histogram, { resolution, timer: undefined });
}

module.exports = { createHistogram, monitorEventLoopDelay };
