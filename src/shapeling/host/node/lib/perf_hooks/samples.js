// Counts of values, each rounded to a number of significant figures as HdrHistogram rounds it.
"use strict";

const floorLog2 = (value) => value.toString(2).length - 1;

class Samples {
  #counts = new Map(); // By the lowest value of each bucket.
  #unitBits;
  #precisionBits;
  #highest;

  constructor(lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3) {
    this.#unitBits = floorLog2(lowest);
    this.#precisionBits = Math.ceil(Math.log2(2 * 10 ** figures));
    this.#highest = highest;
    this.reset();
  }

  reset() {
    this.#counts.clear();
    this.count = this.exceeds = 0;
    this.lastTime = undefined; // Of `recordDelta`.
  }

  #widthAt(value) {
    return 2 ** Math.max(floorLog2(value) + 1 - this.#precisionBits, this.#unitBits);
  }

  record(value, times = 1) {
    if (value > this.#highest) {
      this.exceeds += times;
      return;
    }
    const low = value - (value % this.#widthAt(value));
    this.#counts.set(low, (this.#counts.get(low) ?? 0) + times);
    this.count += times;
  }

  add(other) {
    for (const { low, count } of other.#buckets()) this.record(low, count);
    this.exceeds += other.exceeds;
  }

  /** In order, each with how many values there are up to its end. */
  #buckets() {
    let total = 0;
    return [...this.#counts]
      .sort(([a], [b]) => a - b)
      .map(([low, count]) => {
        const width = this.#widthAt(low);
        total += count;
        return { low, middle: low + Math.floor(width / 2), high: low + width - 1, count, total };
      });
  }

  get min() {
    return this.#buckets()[0]?.low;
  }

  get max() {
    return this.#buckets().at(-1)?.high ?? 0;
  }

  #averageOf(measure) {
    const add = (sum, { middle, count }) => sum + measure(middle) * count;
    return this.#buckets().reduce(add, 0) / this.count;
  }

  get mean() {
    return this.#averageOf((value) => value);
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#averageOf((value) => (value - mean) ** 2));
  }

  percentile(percent) {
    const rank = Math.max(Math.round((percent / 100) * this.count), 1);
    return this.#buckets().find(({ total }) => total >= rank)?.high ?? 0;
  }

  /** At 0, 50, 75, 87.5 and so on, until the last bucket is reached, and then at 100. */
  get percentiles() {
    const buckets = this.#buckets();
    const result = new Map();
    let percent = 0;
    for (const { low, total } of buckets) {
      while (percent <= (100 * total) / this.count) {
        result.set(percent, low);
        percent = (percent + 100) / 2;
        if (total === this.count) break;
      }
    }
    return result.set(100, buckets.at(-1)?.low ?? 0);
  }
}

module.exports = { Samples };
