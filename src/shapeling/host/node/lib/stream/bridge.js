// A Duplex that writes to one stream and reads from another.
"use strict";

const Duplex = require("node/stream/duplex");
const { finished } = require("node/stream/finished");
const { AbortError } = require("support/errors");

/** Sends the writes of `duplex` to `sink`. It finishes when `last` has. */
function forwardWrites(duplex, sink, last = sink) {
  let onDrain = null;
  let onFinish = null;
  let hasFinished = false;
  duplex._write = (chunk, encoding, callback) => {
    if (sink.write(chunk, encoding)) callback();
    else onDrain = callback;
  };
  duplex._final = (callback) => {
    sink.end();
    if (hasFinished) callback();
    else onFinish = callback;
  };
  sink.on("drain", () => {
    const callback = onDrain;
    onDrain = null;
    callback?.();
  });
  finished(last, { readable: false }, (error) => {
    hasFinished = !error;
    if (hasFinished) onFinish?.();
  });
}

function forwardReads(duplex, source) {
  let isWanted = false;
  function pull() {
    while (isWanted) {
      const chunk = source.read();
      if (chunk === null) return;
      isWanted = false;
      if (duplex.push(chunk)) isWanted = true;
    }
  }
  duplex._read = () => {
    isWanted = true;
    pull();
  };
  source.on("readable", pull);
  source.on("end", () => duplex.push(null));
}

/** Either stream may be left out. `release(error, callback)` is to destroy them. */
function bridge({ sink, source, last, release }) {
  const duplex = new Duplex({
    writable: Boolean(sink),
    readable: Boolean(source),
    writableObjectMode: Boolean(sink?.writableObjectMode),
    readableObjectMode: Boolean(source?.readableObjectMode),
    destroy(error, callback) {
      const isComplete = duplex._readableState.endEmitted && duplex._writableState.finished;
      release(error ?? (isComplete ? null : new AbortError()), callback);
    },
  });
  if (sink) forwardWrites(duplex, sink, last);
  if (source) forwardReads(duplex, source);
  return duplex;
}

module.exports = { bridge };
