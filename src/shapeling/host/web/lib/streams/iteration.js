// From a ReadableStream to an async iterator, and back.
// https://streams.spec.whatwg.org/#rs-asynciterator
"use strict";

const { codedError, show } = require("support/errors");
const { internalSlot, isObject } = require("support/webidl");
const { promising, resolvedWith, wrongState } = require("web/streams/common");
const { Readable } = require("web/streams/readable");
const { DefaultReader } = require("web/streams/readers");

const iterations = internalSlot("ReadableStreamAsyncIterator");

/** https://webidl.spec.whatwg.org/#js-asynchronous-iterator-prototype-object */
class Iteration {
  #reader;
  #preventCancel;
  #isFinished = false;
  #ongoing = undefined;

  constructor(stream, preventCancel) {
    this.#reader = new DefaultReader(stream);
    this.#preventCancel = preventCancel;
  }

  next() {
    return this.#inTurn(() => this.#read());
  }

  return(value) {
    return this.#inTurn(() => this.#end(value)).then(() => ({ done: true, value }));
  }

  #inTurn(steps) {
    return (this.#ongoing = this.#ongoing ? this.#ongoing.then(steps, steps) : steps());
  }

  #read() {
    if (this.#isFinished) return Promise.resolve({ done: true, value: undefined });
    const { promise, resolve, reject } = Promise.withResolvers();
    this.#reader.read({
      chunk: (value) => resolve({ __proto__: null, done: false, value }),
      close: () => {
        this.#finish();
        resolve({ __proto__: null, done: true, value: undefined });
      },
      error: (error) => {
        this.#finish();
        reject(error);
      },
    });
    const result = promise.then(({ done, value }) => {
      if (this.#ongoing === result) this.#ongoing = undefined;
      return { done, value };
    });
    return result;
  }

  #end(reason) {
    const cancels = !this.#isFinished && !this.#preventCancel;
    const result = cancels ? this.#reader.stream.cancel(reason) : Promise.resolve();
    this.#finish();
    return result;
  }

  #finish() {
    this.#isFinished = true;
    this.#reader.release();
  }
}

const asyncIteratorPrototype = Object.getPrototypeOf(
  Object.getPrototypeOf(async function* () {}).prototype,
);

const prototype = {
  __proto__: asyncIteratorPrototype,
  next() {
    return promising(() => iterations.of(this).next());
  },
  return(value) {
    return promising(() => iterations.of(this).return(value));
  },
};
Object.defineProperty(prototype, Symbol.toStringTag, {
  value: "ReadableStream AsyncIterator",
  configurable: true,
});

function iterate(stream, preventCancel) {
  return iterations.attach(Object.create(prototype), new Iteration(stream, preventCancel));
}

function expectResult(result, method) {
  if (isObject(result)) return result;
  throw wrongState(`The iterator's ${method}() method must give an object`);
}

/** https://streams.spec.whatwg.org/#readable-stream-from-iterable */
function fromIterable(iterable) {
  const asyncMethod = iterable?.[Symbol.asyncIterator];
  const isSync = asyncMethod === undefined || asyncMethod === null;
  const method = isSync ? iterable?.[Symbol.iterator] : asyncMethod;
  if (typeof method !== "function") {
    throw codedError(TypeError, "ERR_ARG_NOT_ITERABLE", `${show(iterable)} must be iterable`);
  }
  const iterator = Reflect.apply(method, iterable, []);
  if (!isObject(iterator)) throw wrongState("The iterator method must return an object");
  const { next } = iterator;

  /** Only a synchronous iterator's values are awaited. */
  function settle(result, name) {
    if (!isSync) return resolvedWith(result).then((settled) => expectResult(settled, name));
    const { done, value } = expectResult(result, name);
    return Promise.resolve(value).then((settled) => ({ done, value: settled }));
  }
  const pull = () =>
    settle(Reflect.apply(next, iterator, []), "next").then((result) => {
      if (result.done) stream.controller.close();
      else stream.controller.enqueue(result.value);
    });
  function cancel(reason) {
    const end = iterator.return;
    if (end === undefined || end === null) return undefined;
    return settle(Reflect.apply(end, iterator, [reason]), "return");
  }
  const stream = new Readable();
  return stream.control(
    { pull: () => promising(pull), cancel: (reason) => promising(() => cancel(reason)) },
    0,
  );
}

module.exports = { fromIterable, iterate };
