// The web's streams over Node's.
"use strict";

const { finished } = require("node/stream/finished");
const { isDestroyed, isReadable, isWritable } = require("node/stream/status");
const { destroy } = require("node/stream/teardown");
const { AbortError, invalidArgType } = require("support/errors");
const { expectObject, expectOneOf } = require("support/expect");
const web = require("web");

/** Calls back when one side is over. To the web, a premature close is an abort. */
function whenOver(stream, sides, callback) {
  const cleanUp = finished(stream, sides, (error) => {
    cleanUp();
    stream.on("error", () => {}); // From now on, the web's stream reports them.
    const isCut = error?.code === "ERR_STREAM_PREMATURE_CLOSE";
    callback(isCut ? new AbortError(undefined, { cause: error }) : error);
  });
}

function strategyOf(highWaterMark, isObjectMode) {
  if (isObjectMode) return { highWaterMark };
  return { highWaterMark, size: (chunk) => chunk?.byteLength ?? chunk?.length ?? 1 };
}

function readableToWeb(stream, options = {}) {
  if (typeof stream?._readableState !== "object") {
    throw invalidArgType("streamReadable", "stream.Readable", stream);
  }
  const { type, strategy } = expectObject(options, "options");
  if (type !== undefined) expectOneOf(type, "options.type", ["bytes", undefined]);
  if (isDestroyed(stream) || !isReadable(stream)) {
    const { errored } = stream;
    return new web.ReadableStream({
      type,
      start: (controller) => (errored ? controller.error(errored) : controller.close()),
    });
  }
  const { readableHighWaterMark: highWaterMark, readableObjectMode: isObjectMode } = stream;
  let isCanceled = false;
  const source = {
    type,
    start(controller) {
      stream.pause();
      whenOver(stream, { writable: false }, (error) => {
        if (error) controller.error(error);
        if (error || isCanceled) return;
        controller.close();
        controller.byobRequest?.respond(0);
      });
      stream.on("data", (chunk) => {
        if (isCanceled) return;
        // A Buffer may share its memory with others.
        controller.enqueue(
          !isObjectMode && ArrayBuffer.isView(chunk) ? new Uint8Array(chunk) : chunk,
        );
        if (controller.desiredSize <= 0) stream.pause();
      });
    },
    pull: () => void stream.resume(),
    cancel(reason) {
      isCanceled = true;
      destroy(stream, reason);
    },
  };
  const fallback = type ? { highWaterMark } : strategyOf(highWaterMark, isObjectMode);
  return new web.ReadableStream(source, strategy ?? fallback);
}

function writableToWeb(stream) {
  if (typeof stream?.write !== "function" || typeof stream.on !== "function") {
    throw invalidArgType("streamWritable", "stream.Writable", stream);
  }
  if (isDestroyed(stream) || !isWritable(stream)) {
    const closed = new web.WritableStream();
    closed.close();
    return closed;
  }
  let draining = null;
  let closing = null;
  const sink = {
    start(controller) {
      stream.on("drain", () => draining?.resolve());
      whenOver(stream, { readable: false }, (error) => {
        for (const waiter of [draining, closing]) {
          if (error) waiter?.reject(error);
          else waiter?.resolve();
        }
        if (error || !closing) controller.error(error ?? new AbortError());
      });
    },
    write(chunk) {
      const isRaw = chunk instanceof ArrayBuffer && !stream.writableObjectMode;
      if (stream.write(isRaw ? new Uint8Array(chunk) : chunk)) return undefined;
      draining = Promise.withResolvers();
      return draining.promise;
    },
    close() {
      if (stream.writableEnded) return undefined;
      closing = Promise.withResolvers();
      stream.end();
      return closing.promise;
    },
    abort: (reason) => destroy(stream, reason),
  };
  return new web.WritableStream(
    sink,
    strategyOf(stream.writableHighWaterMark, stream.writableObjectMode),
  );
}

function duplexToWeb(duplex, options = {}) {
  if (typeof duplex?._writableState !== "object" || typeof duplex._readableState !== "object") {
    throw invalidArgType("duplex", "stream.Duplex", duplex);
  }
  const { readableType, type = readableType } = expectObject(options, "options");
  return { writable: writableToWeb(duplex), readable: readableToWeb(duplex, { type }) };
}

module.exports = { duplexToWeb, readableToWeb, writableToWeb };
