// Node's streams over the web's.
"use strict";

const { invalidArgType, invalidArgValue } = require("support/errors");
const { expectBoolean, expectObject } = require("support/expect");
const { nextTick } = require("support/tools");
const { isReadableStream, isWritableStream } = require("web/streams/state");

/** Calls back outside the promise's job, so that what the callback throws is uncaught. */
function settle(promise, callback) {
  promise.then(
    () => nextTick(callback),
    (error) => nextTick(callback, error),
  );
}

function reading(readable, name) {
  if (!isReadableStream(readable)) throw invalidArgType(name, "ReadableStream", readable);
  const reader = readable.getReader();
  return {
    closed: reader.closed,
    stop: (reason) => reader.cancel(reason),
    methods: {
      read() {
        reader.read().then(
          ({ done, value }) => this.push(done ? null : value),
          (error) => this.destroy(error),
        );
      },
    },
  };
}

function writing(writable, name) {
  if (!isWritableStream(writable)) throw invalidArgType(name, "WritableStream", writable);
  const writer = writable.getWriter();
  async function writev(requests) {
    await writer.ready;
    await Promise.all(requests.map(({ chunk }) => writer.write(chunk)));
  }
  return {
    closed: writer.closed,
    stop: (reason) => (reason ? writer.abort(reason) : writer.close()),
    methods: {
      writev: (requests, callback) => settle(writev(requests), callback),
      final: (callback) => settle(writer.close(), callback),
    },
  };
}

function checkOptions(options) {
  const {
    highWaterMark,
    encoding,
    signal,
    objectMode = false,
    decodeStrings = true,
    allowHalfOpen = false,
  } = expectObject(options, "options");
  if (encoding !== undefined && !require("node/buffer").Buffer.isEncoding(encoding)) {
    throw invalidArgValue("options.encoding", encoding);
  }
  expectBoolean(objectMode, "options.objectMode");
  expectBoolean(decodeStrings, "options.decodeStrings");
  return { highWaterMark, encoding, signal, objectMode, decodeStrings, allowHalfOpen };
}

function create(Class, options, { input, output }) {
  const open = new Set([input, output].filter(Boolean));
  const stream = new Class({
    ...options,
    ...input?.methods,
    ...output?.methods,
    destroy(error, callback) {
      if (open.size === 0) callback(error);
      else settle(Promise.all([...open].map((end) => end.stop(error))), () => callback(error));
    },
  });
  for (const end of open) {
    end.closed.then(
      () => {
        open.delete(end);
        if (end !== input || stream.writableEnded) return;
        stream.destroy(require("node/stream/errors").prematureClose());
      },
      (error) => {
        open.delete(end);
        stream.destroy(error);
      },
    );
  }
  return stream;
}

module.exports = {
  readableFromWeb(stream, options = {}) {
    const Readable = require("node/stream/readable");
    return create(Readable, checkOptions(options), { output: reading(stream, "readableStream") });
  },
  writableFromWeb(stream, options = {}) {
    const Writable = require("node/stream/writable");
    return create(Writable, checkOptions(options), { input: writing(stream, "writableStream") });
  },
  duplexFromWeb(pair, options = {}) {
    const { readable, writable } = expectObject(pair, "pair");
    return create(require("node/stream/duplex"), checkOptions(options), {
      output: reading(readable, "pair.readable"),
      input: writing(writable, "pair.writable"),
    });
  },
};
