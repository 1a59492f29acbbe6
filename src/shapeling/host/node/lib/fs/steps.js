// Each operation of `fs` is written once, as a generator that yields its system calls.
// The three ways to run one give its synchronous, callback and promise forms.
"use strict";

const descriptors = require("node/bindings/descriptors");
const paths = require("node/bindings/paths");
const { nextTick } = require("support/tools");

/** A step takes `done(error, result)` when it is not to block, and otherwise returns its result. */
function stepsOf(binding) {
  const steps = {};
  for (const name of Object.keys(binding).filter((each) => `${each}Later` in binding)) {
    const [now, later] = [binding[name], binding[`${name}Later`]];
    steps[name] =
      (...args) =>
      (done) =>
        done ? later(done, ...args) : now(...args);
  }
  return steps;
}

/** A step whose result is what a promise gives. A synchronous operation gets the very value. */
function awaiting(value) {
  return (done) => {
    if (!done) return value;
    const settle = (error, result) => nextTick(done, error, result);
    Promise.resolve(value).then((result) => settle(null, result), settle);
  };
}

function runNow(operation) {
  let state = operation.next();
  while (!state.done) {
    let result;
    try {
      result = state.value();
    } catch (error) {
      state = operation.throw(error);
      continue;
    }
    state = operation.next(result);
  }
  return state.value;
}

/** What the operation throws before its first step, such as for a bad argument, is thrown here. */
function runLater(operation, callback) {
  function resume(error, result) {
    let state;
    try {
      state = error === null ? operation.next(result) : operation.throw(error);
    } catch (failure) {
      callback(failure);
      return;
    }
    if (state.done) callback(null, state.value);
    else state.value(resume);
  }
  const first = operation.next();
  if (first.done) nextTick(callback, null, first.value);
  else first.value(resume);
}

function runForPromise(operation) {
  return new Promise((resolve, reject) => {
    runLater(operation, (error, result) => (error === null ? resolve(result) : reject(error)));
  });
}

module.exports = {
  awaiting,
  runForPromise,
  runLater,
  runNow,
  system: { ...stepsOf(descriptors), ...stepsOf(paths) },
};
