// The message of an AssertionError, with its diff.
"use strict";

const { inspect } = require("node/util");
const { shortestEdit } = require("node/util/diff");

const DIFF_HEADINGS = {
  deepStrictEqual: "Expected values to be strictly deep-equal:",
  partialDeepStrictEqual: "Expected values to be partially and strictly deep-equal:",
  strictEqual: "Expected values to be strictly equal:",
};
const LEGEND = "+ actual - expected";
const MAX_INLINE_LENGTH = 12;
const MAX_CONTEXT_LINES = 5;
const MAX_LINES = 50;
const LINE_WIDTH = 80;

const isObject = (value) => typeof value === "object" && value !== null;
const isReference = (value) => isObject(value) || typeof value === "function";

/** Everything, a line to each entry, in an order that does not depend on how it was built. */
function show(value) {
  return inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    getters: true,
    maxArrayLength: Infinity,
    showHidden: false,
    showProxy: false,
    sorted: true,
  });
}

/** Two errors differ in their stacks, which are beside the point. */
function withoutStack(error) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  for (const key of ["message", "cause"]) {
    if (key !== "message" && !Object.hasOwn(error, key)) continue;
    const value =
      key === "cause" && Error.isError(error[key]) ? withoutStack(error[key]) : error[key];
    Object.defineProperty(copy, key, { value });
  }
  return copy;
}

function diffOfOneLine(actual, expected, left, right) {
  const quotes = [actual, expected].filter((value) => typeof value === "string").length;
  const length = left.length + right.length - 2 * quotes;
  if (length <= MAX_INLINE_LENGTH && (actual !== 0 || expected !== 0)) {
    return `\n\n${left} !== ${right}\n`;
  }
  let pointer = "";
  if (left.length + right.length <= LINE_WIDTH) {
    const index = left.split("").findIndex((character, at) => character !== right[at]);
    if (index > 2) pointer = `\n${" ".repeat(index + 2)}^`;
  }
  return `\n${LEGEND}\n\n+ ${left}\n- ${right}${pointer}\n`;
}

/** Of a long run of common lines, only the start and the last are kept. */
function diffOfLines(left, right, ignoresCommas) {
  const trim = (line) => (ignoresCommas ? line.replace(/,$/, "") : line);
  const edits = shortestEdit(left.map(trim), right.map(trim));
  const lines = [];
  let common = [];
  let hasSkipped = false;
  let [leftIndex, rightIndex] = [0, 0];
  for (const [operation] of edits) {
    if (operation === 0) {
      const [one, other] = [left[leftIndex++], right[rightIndex++]];
      common.push(`  ${one.endsWith(",") ? one : other}`);
      continue;
    }
    if (common.length > MAX_CONTEXT_LINES + 2) {
      common = [...common.slice(0, MAX_CONTEXT_LINES), "...", common.at(-1)];
      hasSkipped = true;
    }
    lines.push(...common.splice(0));
    if (operation < 0) lines.push(`- ${right[rightIndex++]}`);
    else lines.push(`+ ${left[leftIndex++]}`);
  }
  lines.push(...common.slice(0, MAX_CONTEXT_LINES));
  return `\n${LEGEND}${hasSkipped ? "\n... Skipped lines" : ""}\n\n${lines.join("\n").trimEnd()}\n`;
}

function describeDifference({ actual, expected, operator, message, diff }) {
  const areReferences = isReference(actual) && typeof actual === typeof expected && expected;
  const heading =
    operator === "strictEqual" && areReferences
      ? 'Expected "actual" to be reference-equal to "expected":'
      : DIFF_HEADINGS[operator];
  const [left, right] = [show(actual), show(expected)];
  const [leftLines, rightLines] = [left.split("\n"), right.split("\n")];
  const isOneLine = leftLines.length === 1 && rightLines.length === 1;
  if (isOneLine && !(isObject(actual) && isObject(expected))) {
    return (message || heading) + diffOfOneLine(actual, expected, left, right);
  }
  if (left !== right) {
    return (message || heading) + diffOfLines(leftLines, rightLines, isObject(actual));
  }
  const sameness = message || "Values have same structure but are not reference-equal:";
  if (leftLines.length <= MAX_LINES || diff === "full") return `${sameness}\n\n${left}\n`;
  return `${sameness}\n\n... Skipped lines\n${leftLines.slice(0, MAX_LINES).join("\n")}\n...}\n`;
}

function describeSameness({ actual, operator, diff }) {
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === "notStrictEqual") {
    heading = isReference(actual)
      ? 'Expected "actual" not to be reference-equal to "expected":'
      : 'Expected "actual" to be strictly unequal to:';
  }
  const lines = show(actual).split("\n");
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? "\n\n" : " "}${lines[0]}`;
  if (lines.length > MAX_LINES && diff !== "full") lines.splice(MAX_LINES - 4, Infinity, "...");
  return `${heading}\n\n${lines.join("\n")}\n`;
}

function describeLooseFailure({ actual, expected, operator, diff }) {
  const clip = (text, length = 512) =>
    text.length > length && diff !== "full" ? `${text.slice(0, length - 3)}...` : text;
  const [left, right] = [show(actual), show(expected)];
  if (operator === "notDeepEqual" && left === right) {
    return clip(`Expected "actual" not to be loosely deep-equal to:\n\n${left}`, 1024);
  }
  if (operator !== "deepEqual" && operator !== "notDeepEqual") {
    return `${clip(left)} ${operator} ${clip(right)}`;
  }
  const not = operator === "deepEqual" ? "" : "not ";
  const heading = `Expected values ${not}to be loosely deep-equal:`;
  return [heading, clip(left), `should ${not}loosely deep-equal`, clip(right)].join("\n\n");
}

function describeFailure(details) {
  const { actual, expected, operator, message } = details;
  const hasDiff = Object.hasOwn(DIFF_HEADINGS, operator);
  if (message !== undefined && message !== null) {
    return hasDiff ? describeDifference({ ...details, message: String(message) }) : String(message);
  }
  if (actual instanceof Error && expected instanceof Error) {
    details = { ...details, actual: withoutStack(actual), expected: withoutStack(expected) };
  }
  if (hasDiff) return describeDifference(details);
  const isSame = operator === "notDeepStrictEqual" || operator === "notStrictEqual";
  return isSame ? describeSameness(details) : describeLooseFailure(details);
}

module.exports = { describeFailure };
