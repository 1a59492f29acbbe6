// A readable stream as an async iterator.
"use strict";

const { finished } = require("node/stream/finished");
const Readable = require("node/stream/readable");
const { destroy } = require("node/stream/teardown");

async function* chunksOf(stream, destroysOnReturn) {
  let wake = null;
  let outcome; // Once the stream is over: its error, or null.
  const onReadable = () => wake?.();
  stream.on("readable", onReadable);
  const cleanUp = finished(stream, { writable: false }, (error) => {
    outcome = error || null;
    wake?.();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (outcome) throw outcome;
      else if (outcome === null) return;
      else await new Promise((resolve) => (wake = resolve));
    }
  } catch (error) {
    outcome = error;
    throw error;
  } finally {
    const isLeftEarly = outcome === undefined;
    if ((outcome || destroysOnReturn) && (isLeftEarly || stream._readableState?.autoDestroy)) {
      destroy(stream, null);
    } else {
      stream.off("readable", onReadable);
      cleanUp();
    }
  }
}

function iterate(source, options) {
  const stream =
    typeof source.read === "function" ? source : Readable.wrap(source, { objectMode: true });
  return Object.assign(chunksOf(stream, options?.destroyOnReturn !== false), { stream });
}

module.exports = { iterate };
