// https://nodejs.org/api/stream.html#streamcomposestreams
"use strict";

const { bridge } = require("node/stream/bridge");
const Duplex = require("node/stream/duplex");
const { duplexFrom } = require("node/stream/duplex_from");
const { addAbortSignal } = require("node/stream/finished");
const { pipeline } = require("node/stream/pipeline");
const status = require("node/stream/status");
const { destroy } = require("node/stream/teardown");
const { invalidArgValue, missingArgs } = require("support/errors");
const { expectObject, expectSignal } = require("support/expect");

const canRead = (stream) => status.isReadable(stream) || status.isWebTransform(stream);
const canWrite = (stream) => status.isWritable(stream) || status.isWebTransform(stream);

/** The first and the last stage are written and read from outside, so they must be Node's streams. */
function asEnd(stage, name) {
  if (status.isWebTransform(stage)) return Duplex.fromWeb(stage, { objectMode: true });
  if (status.isWebReadable(stage))
    return require("node/stream/readable").fromWeb(stage, { objectMode: true });
  if (status.isWebWritable(stage))
    return require("node/stream/writable").fromWeb(stage, { objectMode: true });
  return typeof stage === "function" ? duplexFrom(stage, name) : stage;
}

function compose(...given) {
  if (given.length === 0) throw missingArgs("streams");
  if (given.length === 1) return duplexFrom(given[0], "body");
  const lastIndex = given.length - 1;
  const stages = given.map((each, index) => {
    const name = `streams[${index}]`;
    const stage = index === 0 || index === lastIndex ? asEnd(each, name) : each;
    if (status.isNodeStream(stage) || status.isWebStream(stage)) {
      if (index < lastIndex && !canRead(stage))
        throw invalidArgValue(name, each, "must be readable");
      if (index > 0 && !canWrite(stage)) throw invalidArgValue(name, each, "must be writable");
    }
    return stage;
  });

  let isOver = false;
  let onOver = null;
  const [head] = stages;
  const tail = pipeline(stages, (error) => {
    isOver = true;
    if (onOver) onOver(error);
    else if (error || (!sink && !source)) duplex.destroy(error);
  });
  const sink = canWrite(head) ? head : undefined;
  const source = canRead(tail) ? tail : undefined;
  const duplex = bridge({
    sink,
    source,
    last: tail,
    release(error, callback) {
      destroy(tail, error);
      if (isOver) callback(error);
      else onOver = (late) => callback(late ?? error);
    },
  });
  return duplex;
}

/** `readable.compose` */
function composeWith(readable, stream, options) {
  const signal = expectObject(options ?? {}, "options").signal ?? undefined;
  expectSignal(signal, "options.signal");
  const composed = compose(readable, stream);
  return signal ? addAbortSignal(signal, composed) : composed;
}

module.exports = { compose, composeWith };
