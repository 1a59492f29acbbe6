// Transfers a stream, by piping it to a new one. https://streams.spec.whatwg.org/#transferrable-streams
"use strict";

const { postTask } = require("support/bindings/loop");
const { ignore, promising, readables, writables } = require("web/streams/common");
const { pipe } = require("web/streams/pipe");
const { Readable } = require("web/streams/readable");
const { transforms } = require("web/streams/transform");
const { Writable } = require("web/streams/writable");

/** What is written to the one is read from the other, as a clone. */
function connect(writable, readable) {
  const { structuredClone } = require("web");
  let demand = Promise.withResolvers();
  const failing = (stream) => (reason) =>
    promising(() => {
      stream.controller.error(reason);
      demand.resolve();
    });
  const send = async (chunk) => {
    await demand.promise;
    demand = Promise.withResolvers();
    try {
      readable.controller.enqueue(structuredClone(chunk));
    } catch (error) {
      readable.controller.error(error);
      throw error;
    }
  };
  const pull = async () => demand.resolve();
  // In a task, so that the pipe has let go of the original when the reader hears of the end.
  const close = async () => void postTask(() => readable.controller.close());
  readable.control({ pull, cancel: failing(writable) }, 0);
  writable.control({ write: send, close, abort: failing(readable) });
}

function moveReadable(source, object) {
  const [writable, readable] = [new Writable(), new Readable(object)];
  connect(writable, readable);
  pipe(source, writable).then(undefined, ignore);
  return readable;
}

function moveWritable(destination, object) {
  const [writable, readable] = [new Writable(object), new Readable()];
  connect(writable, readable);
  pipe(readable, destination).then(undefined, ignore);
  return writable;
}

const ofReadable = {
  refusal: (object) => readables.of(object).reader && "Cannot transfer a locked ReadableStream",
  move: (object, copy) => moveReadable(readables.of(object), copy),
};

const ofWritable = {
  refusal: (object) => writables.of(object).writer && "Cannot transfer a locked WritableStream",
  move: (object, copy) => moveWritable(writables.of(object), copy),
};

const ofTransform = {
  refusal(object) {
    const { readable, writable } = transforms.of(object);
    return ofReadable.refusal(readable.object) ?? ofWritable.refusal(writable.object);
  },
  move(object, copy) {
    const { readable, writable } = transforms.of(object);
    transforms.attach(copy, { readable: moveReadable(readable), writable: moveWritable(writable) });
  },
};

module.exports = { ofReadable, ofTransform, ofWritable };
