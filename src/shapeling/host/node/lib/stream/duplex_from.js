// https://nodejs.org/api/stream.html#streamduplexfromsrc
"use strict";

const { bridge } = require("node/stream/bridge");
const Duplex = require("node/stream/duplex");
const { abortError, finished } = require("node/stream/finished");
const { from, isThenable } = require("node/stream/from");
const Readable = require("node/stream/readable");
const status = require("node/stream/status");
const { destroy } = require("node/stream/teardown");
const Writable = require("node/stream/writable");
const { invalidArgType, invalidReturnValue } = require("support/errors");
const { nextTick } = require("support/tools");
const web = require("web");

const BODIES = [
  "Blob",
  "ReadableStream",
  "WritableStream",
  "Stream",
  "Iterable",
  "AsyncIterable",
  "Function",
  "{ readable, writable } pair",
  "Promise",
];

const isDuplex = (value) =>
  typeof value?.pipe === "function" && value._readableState && typeof value.write === "function";

function fromPair(readable, writable) {
  const source =
    readable && typeof readable.read !== "function" ? Readable.wrap(readable) : readable;
  const duplex = bridge({
    sink: status.isWritable(writable) ? writable : undefined,
    source: status.isReadable(source) ? source : undefined,
    release(error, callback) {
      destroy(writable, error);
      destroy(source, error);
      callback(error);
    },
  });
  for (const stream of [writable, source]) {
    if (stream) finished(stream, (error) => error && duplex.destroy(error));
  }
  return duplex;
}

/** Gives a function what is written to a stream, as an async iterable. */
class Inbox {
  #controller = new web.AbortController();
  #next = Promise.withResolvers();
  #callback = null;

  get signal() {
    return this.#controller.signal;
  }

  async *chunks() {
    for (;;) {
      const { chunk, isLast } = await this.#next.promise;
      if (this.signal.aborted) throw abortError(this.signal);
      this.#next = Promise.withResolvers();
      nextTick(this.#callback);
      if (isLast) return;
      yield chunk;
    }
  }

  #offer(item, callback) {
    this.#callback = callback;
    this.#next.resolve(item);
  }

  /** For the stream. */
  get options() {
    return {
      objectMode: true,
      write: (chunk, encoding, callback) => this.#offer({ chunk }, callback),
      final: (callback) => this.#offer({ isLast: true }, callback),
      destroy: (error, callback) => {
        this.#controller.abort(error ?? undefined);
        this.#next.resolve({ isLast: true });
        callback(error);
      },
    };
  }
}

function fromFunction(fn, name) {
  const inbox = new Inbox();
  const { options } = inbox;
  const result = fn(inbox.chunks(), { signal: inbox.signal });
  if (isDuplex(result)) return result;
  if (status.isIterable(result)) return from(Duplex, result, options);
  if (!isThenable(result)) {
    throw invalidReturnValue("Iterable, AsyncIterable or AsyncFunction", name, result);
  }
  const returned = Promise.resolve(result).then((value) => {
    if (value !== undefined && value !== null) throw invalidReturnValue("nully", "body", value);
  });
  const duplex = new Duplex({
    ...options,
    readable: false,
    final(callback) {
      options.final(() => {});
      returned.then(
        () => nextTick(callback),
        () => {},
      );
    },
  });
  returned.catch((error) => destroy(duplex, error));
  return duplex;
}

function fromPromise(promise) {
  const duplex = new Duplex({ objectMode: true, writable: false, read() {} });
  promise.then(
    (value) => {
      if (value !== undefined && value !== null) duplex.push(value);
      duplex.push(null);
    },
    (error) => destroy(duplex, error),
  );
  return duplex;
}

function asReadable(value) {
  if (status.isWebReadable(value)) return Readable.fromWeb(value);
  return status.hasReadableSide(value) ? value : duplexFrom(value, "body");
}

function asWritable(value) {
  if (status.isWebWritable(value)) return Writable.fromWeb(value);
  return status.hasWritableSide(value) ? value : duplexFrom(value, "body");
}

function duplexFrom(body, name) {
  if (isDuplex(body)) return body;
  if (status.hasReadableSide(body) || status.isWebReadable(body)) return fromPair(asReadable(body));
  if (status.hasWritableSide(body) || status.isWebWritable(body))
    return fromPair(undefined, asWritable(body));
  if (status.isNodeStream(body)) return fromPair();
  if (typeof body === "function") return fromFunction(body, name);
  if (status.isIterable(body)) return from(Duplex, body, { writable: false });
  if (status.isWebTransform(body)) return Duplex.fromWeb(body);
  if (typeof body?.readable === "object" || typeof body?.writable === "object") {
    const { readable, writable } = body;
    return fromPair(readable && asReadable(readable), writable && asWritable(writable));
  }
  if (isThenable(body)) return fromPromise(body);
  if (body instanceof web.Blob) return fromPromise(body.arrayBuffer());
  throw invalidArgType(name, BODIES, body);
}

module.exports = { duplexFrom };
