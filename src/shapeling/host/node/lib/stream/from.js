// Readable streams over other sources: iterables, and streams of the oldest kind.
"use strict";

const { nullValues } = require("node/stream/errors");
const { fail } = require("node/stream/lifecycle");
const { lazy } = require("node/stream/side");
const { invalidArgType } = require("support/errors");
const { nextTick } = require("support/tools");

const isThenable = (value) => typeof value?.then === "function";

/** `Class` is Readable or Duplex. */
function from(Class, iterable, options) {
  if (
    typeof iterable === "string" ||
    (ArrayBuffer.isView(iterable) && iterable instanceof lazy.Buffer)
  ) {
    return new Class({
      objectMode: true,
      ...options,
      read() {
        this.push(iterable);
        this.push(null);
      },
    });
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator])
    throw invalidArgType("iterable", ["Iterable"], iterable);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  async function pull() {
    isPulling = true;
    try {
      for (let wantsMore = true; wantsMore;) {
        const { value, done } = isAsync ? await iterator.next() : iterator.next();
        if (done) {
          stream.push(null);
          return;
        }
        const chunk = !isAsync && isThenable(value) ? await value : value;
        if (chunk === null) throw nullValues();
        wantsMore = stream.push(chunk);
      }
      isPulling = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  stream._read = () => void (isPulling || pull());
  const destroy = stream._destroy;
  stream._destroy = (reason, callback) => {
    destroy.call(stream, reason, (late) => {
      const error = late || reason;
      closeIterator(iterator, error).then(
        () => nextTick(callback, error),
        (thrown) => nextTick(callback, thrown || error),
      );
    });
  };
  return stream;
}

async function closeIterator(iterator, error) {
  if (error && typeof iterator.throw === "function") {
    const { value, done } = await iterator.throw(error);
    await value;
    if (done) return;
  }
  if (typeof iterator.return === "function") await (await iterator.return()).value;
}

/** Feeds `stream` from `old`, and lends it the methods that it lacks. */
function wrap(stream, old) {
  let isPaused = false;
  old.on("data", (chunk) => {
    if (stream.push(chunk) || !old.pause) return;
    isPaused = true;
    old.pause();
  });
  old.on("end", () => stream.push(null));
  old.on("error", (error) => fail(stream, error));
  old.on("close", () => stream.destroy());
  old.on("destroy", () => stream.destroy());
  stream._read = () => {
    if (!isPaused || !old.resume) return;
    isPaused = false;
    old.resume();
  };
  for (const name of Object.keys(old)) {
    if (stream[name] === undefined && typeof old[name] === "function")
      stream[name] = old[name].bind(old);
  }
  return stream;
}

module.exports = { from, isThenable, wrap };
