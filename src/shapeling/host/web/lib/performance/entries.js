// PerformanceEntry, and the marks and measures of https://w3c.github.io/user-timing/
"use strict";

const errors = require("support/errors");
const { expectNumber } = require("support/expect");
const webidl = require("support/webidl");
const web = require("web");
const { now } = require("web/bindings/clock");

const { codedError, illegalConstructor, invalidArgValue, missingArgs } = errors;
const { defineInterface, domException, internalSlot, isObject, toDictionary } = webidl;

const entries = internalSlot("PerformanceEntry"); // The fields, in the order of `toJSON`.
const markTimes = new Map(); // The latest for each name.

const MILESTONES = [
  "nodeStart",
  "v8Start",
  "environment",
  "loopStart",
  "loopExit",
  "bootstrapComplete",
];

class PerformanceEntry {
  constructor() {
    throw illegalConstructor();
  }

  toJSON() {
    return { ...entries.of(this) };
  }
}

/** Makes a class an interface with a read-only attribute for each of these fields. */
function defineEntry(Class, names) {
  for (const name of names) {
    const attribute = {
      get [name]() {
        return entries.of(this)[name];
      },
    };
    Object.defineProperty(Class.prototype, name, Object.getOwnPropertyDescriptor(attribute, name));
  }
  defineInterface(Class, (entry) => ({ ...entries.of(entry) }));
}

function expectTimestamp(value, name) {
  if (expectNumber(value, name) >= 0) return value;
  const message = `${value} is not a valid timestamp`;
  throw codedError(TypeError, "ERR_PERFORMANCE_INVALID_TIMESTAMP", message);
}

const cloneDetail = (detail) => (detail === undefined ? null : web.structuredClone(detail));

class PerformanceMark extends PerformanceEntry {
  constructor(name, options = undefined) {
    if (arguments.length === 0) throw missingArgs("name");
    name = `${name}`;
    if (MILESTONES.includes(name)) throw invalidArgValue("name", name);
    const { detail, startTime = now() } = toDictionary(options, "options");
    expectTimestamp(startTime, "startTime");
    const fields = { name, entryType: "mark", startTime, duration: 0, detail: cloneDetail(detail) };
    return entries.create(new.target, fields);
  }
}

class PerformanceMeasure extends PerformanceEntry {}

/** Node's, for what is neither a mark, a measure nor a resource. */
class PerformanceNodeEntry extends PerformanceEntry {}

defineEntry(PerformanceEntry, ["name", "entryType", "startTime", "duration"]);
defineEntry(PerformanceMark, ["detail"]);
defineEntry(PerformanceMeasure, ["detail"]);
defineEntry(PerformanceNodeEntry, ["detail"]);

/** https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp */
function toTimestamp(mark) {
  if (typeof mark === "number") return expectTimestamp(mark, "mark");
  const name = `${mark}`;
  if (MILESTONES.includes(name)) return require("web/performance/loop").nodeTiming[name];
  if (markTimes.has(name)) return markTimes.get(name);
  throw domException("SyntaxError", `The "${name}" performance mark has not been set`);
}

function invalidMeasure(message) {
  return codedError(TypeError, "ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS", message);
}

/** https://w3c.github.io/user-timing/#measure-method */
function createMeasure(name, startOrOptions, endMark) {
  const hasOptions = isObject(startOrOptions) || startOrOptions === null;
  const options = hasOptions ? (startOrOptions ?? {}) : { start: startOrOptions };
  const { detail, start, duration, end = endMark } = options;
  if (hasOptions && endMark !== undefined && (start ?? options.end) !== undefined) {
    throw invalidMeasure("endMark must not be specified");
  }
  if (start !== undefined && end !== undefined && duration !== undefined) {
    throw invalidMeasure(
      "Must not have options.start, options.end, and options.duration specified",
    );
  }
  let startTime = start === undefined ? 0 : toTimestamp(start);
  let endTime = end === undefined ? now() : toTimestamp(end);
  if (duration !== undefined && start !== undefined) endTime = startTime + toTimestamp(duration);
  if (duration !== undefined && end !== undefined) startTime = endTime - toTimestamp(duration);
  return entries.create(PerformanceMeasure, {
    name,
    entryType: "measure",
    startTime,
    duration: endTime - startTime,
    detail: cloneDetail(detail),
  });
}

/** Those of a name and of a type, where either is given, in the order of their starts. */
function filterEntries(list, name, type) {
  const matches = (fields) =>
    (name === undefined || fields.name === name) &&
    (type === undefined || fields.entryType === type);
  return list
    .filter((entry) => matches(entries.of(entry)))
    .sort((a, b) => entries.of(a).startTime - entries.of(b).startTime);
}

/** The three methods that search a list, which `listOf(this)` gives. */
function createQueries(listOf) {
  return {
    getEntries() {
      return filterEntries(listOf(this));
    },
    getEntriesByType(type) {
      const list = listOf(this);
      if (arguments.length === 0) throw missingArgs("type");
      return filterEntries(list, undefined, `${type}`);
    },
    getEntriesByName(name, type = undefined) {
      const list = listOf(this);
      if (arguments.length === 0) throw missingArgs("name");
      return filterEntries(list, `${name}`, type === undefined ? type : `${type}`);
    },
  };
}

module.exports = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceNodeEntry,
  createMeasure,
  createQueries,
  defineEntry,
  entries,
  markTimes,
};
