// https://nodejs.org/api/test.html#class-mocktracker
"use strict";

const { withAbsent } = require("node/absent");
const { invalidArgValue } = require("support/errors");
const { expectFunction, expectInteger } = require("support/expect");

/** Returns the mock, whose `mock` has its calls. `putBack` undoes what has installed it. */
function createMock(original, implementation, { times = Infinity }, putBack) {
  if (times !== Infinity) expectInteger(times, "options.times", 1);
  const singles = new Map(); // The implementations for one call, by its number.
  let calls = [];
  const mock = {
    get calls() {
      return [...calls];
    },
    callCount: () => calls.length,
    mockImplementation(given) {
      implementation = expectFunction(given, "implementation");
    },
    mockImplementationOnce(given, onCall = calls.length) {
      singles.set(onCall, expectFunction(given, "implementation"));
    },
    resetCalls() {
      calls = [];
    },
    restore() {
      if (putBack) putBack();
      else implementation = original;
    },
  };
  function record(args, receiver, target, perform) {
    const chosen = singles.get(calls.length) ?? implementation;
    singles.delete(calls.length);
    if (calls.length + 1 === times) mock.restore();
    const call = {
      arguments: args,
      error: undefined,
      result: undefined,
      stack: new Error(),
      target,
    };
    try {
      return (call.result = perform(chosen));
    } catch (error) {
      throw (call.error = error);
    } finally {
      calls.push({ ...call, this: target ? call.result : receiver });
    }
  }
  return new Proxy(original, {
    apply: (_, receiver, args) =>
      record(args, receiver, undefined, (chosen) => Reflect.apply(chosen, receiver, args)),
    construct: (target, args, newTarget) =>
      record(args, undefined, target, (chosen) => Reflect.construct(chosen, args, newTarget)),
    get: (target, key, receiver) => (key === "mock" ? mock : Reflect.get(target, key, receiver)),
  });
}

function findProperty(object, name) {
  if (object === null) return undefined;
  return (
    Object.getOwnPropertyDescriptor(object, name) ??
    findProperty(Object.getPrototypeOf(object), name)
  );
}

/** The functions that were given, and then the options. */
const readArguments = (args) => [
  args.filter((each) => typeof each === "function"),
  args.find((each) => typeof each === "object") ?? {},
];

function createTracker() {
  const mocks = [];
  const track = (mocked) => (mocks.unshift(mocked.mock), mocked);

  function replace(object, name, args, givenPart) {
    const [[implementation], options] = readArguments(args);
    const part = givenPart ?? (options.getter ? "get" : options.setter ? "set" : "value");
    const property = findProperty(object, name);
    const original = part === "value" && property ? object[name] : property?.[part];
    if (typeof original !== "function")
      throw invalidArgValue("methodName", original, "must be a method");
    const putBack = () => Object.defineProperty(object, name, property);
    const mocked = createMock(original, implementation ?? original, options, putBack);
    const { enumerable, configurable } = property;
    const rest = part === "value" ? { enumerable, configurable, writable: true } : property;
    Object.defineProperty(object, name, { ...rest, [part]: mocked });
    return track(mocked);
  }

  const tracker = {
    fn(...args) {
      const [[original = function () {}, implementation = original], options] = readArguments(args);
      return track(createMock(original, implementation, options));
    },
    method: (object, name, ...args) => replace(object, name, args),
    getter: (object, name, ...args) => replace(object, name, args, "get"),
    setter: (object, name, ...args) => replace(object, name, args, "set"),
    restoreAll() {
      for (const mock of mocks) mock.restore();
    },
    reset() {
      tracker.restoreAll();
      mocks.length = 0;
    },
    timers: withAbsent("test.mock.timers", {}, "enable reset runAll setTime tick"),
  };
  return withAbsent("test.mock", tracker, "module property");
}

module.exports = { createTracker };
