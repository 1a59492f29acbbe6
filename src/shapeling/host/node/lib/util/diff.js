// https://nodejs.org/api/util.html#utildiffactual-expected
"use strict";

const { expectString } = require("support/expect");

/**
 * Myers' "An O(ND) Difference Algorithm". Gives `[operation, item]` pairs, where the operation is
 * 1 for an item that only `actual` has, -1 for one that only `expected` has, and 0 for the rest.
 */
function shortestEdit(actual, expected) {
  // On each diagonal x - y, the path that gets furthest: its end, and its last edit.
  const paths = new Map([[1, { x: 0 }]]);
  for (let cost = 0; ; cost++) {
    for (let diagonal = -cost; diagonal <= cost; diagonal += 2) {
      const [below, above] = [paths.get(diagonal - 1), paths.get(diagonal + 1)];
      const skipsExpected = diagonal === -cost || (diagonal !== cost && below.x < above.x);
      const previous = skipsExpected ? above : below;
      const start = skipsExpected ? above.x : below.x + 1;
      const limit = Math.min(actual.length, expected.length + diagonal);
      let x = start;
      while (x < limit && actual[x] === expected[x - diagonal]) x++;
      const path = { x, start, diagonal, skipsExpected, previous: cost > 0 ? previous : null };
      if (x >= actual.length && x - diagonal >= expected.length) {
        return editsAlong(path, actual, expected);
      }
      paths.set(diagonal, path);
    }
  }
}

function editsAlong(last, actual, expected) {
  const edits = [];
  for (let path = last; path !== null; path = path.previous) {
    const { x, start, diagonal, skipsExpected, previous } = path;
    for (let index = x - 1; index >= start; index--) edits.push([0, actual[index]]);
    if (previous === null) break;
    edits.push(skipsExpected ? [-1, expected[start - diagonal - 1]] : [1, actual[start - 1]]);
  }
  return edits.reverse();
}

function expectText(value, name) {
  if (!Array.isArray(value)) expectString(value, name);
  else value.forEach((line, index) => expectString(line, `${name}[${index}]`));
  return value;
}

function diff(actual, expected) {
  if (actual === expected) return [];
  return shortestEdit(expectText(actual, "actual"), expectText(expected, "expected"));
}

module.exports = { diff, shortestEdit };
