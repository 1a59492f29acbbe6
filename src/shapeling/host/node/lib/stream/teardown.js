// `stream.destroy`, which stops any kind of stream by whatever means it has.
"use strict";

const { isDestroyed, isReadable, isRequest, isWritable } = require("node/stream/status");
const { AbortError } = require("support/errors");
const { nextTick } = require("support/tools");

// A stream without `destroy` has nowhere to keep this.
const stopped = new WeakSet();

function destroy(stream, error) {
  if (!stream || isDestroyed(stream) || stopped.has(stream)) return;
  if (!error && (isReadable(stream) || isWritable(stream))) error = new AbortError();
  const request = [stream, stream.req].find(isRequest);
  if (request) {
    request.abort();
  } else if (typeof stream.destroy === "function") {
    stream.destroy(error);
  } else if (typeof stream.close === "function") {
    stream.close();
  } else if (typeof stream.emit === "function") {
    nextTick(() => {
      if (error) stream.emit("error", error);
      stream.emit("close");
    });
  }
  if (!stream.destroyed) stopped.add(stream);
}

module.exports = { destroy };
