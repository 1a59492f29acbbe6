// The message of a failed `assert.ok`, which quotes the call.
"use strict";

const { callingLine } = require("node/bindings/stack");

const RECEIVER = /(?:[\w$\xc0-\uffff]+(?:\??\.|(?=\[))|\[[^\]]*\]?\.?)*$/;
const TOKEN = /(["'`])(?:\\.|(?!\1).)*\1|[();]/g;

function endOfCall(text) {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "(") depth++;
    else if (token === ")" && --depth <= 0) return index + 1;
    else if (token === ";" && depth === 0) return index;
  }
  return text.length;
}

function escapeControl(character) {
  return character === "\t" ? character : JSON.stringify(character).slice(1, -1);
}

module.exports = function describeCallOf(callee) {
  const line = callingLine(callee);
  if (line === undefined) return undefined;
  const [before, after] = line;
  const call = RECEIVER.exec(before)[0] + after.slice(0, endOfCall(after));
  const shown = call.replace(/[^ -\uffff]/g, escapeControl);
  return `The expression evaluated to a falsy value:\n\n  ${shown}\n`;
};
