// Whether what is written to a stream should be in color.
"use strict";

function showsColors(stream) {
  const forced = require("node/process").env.FORCE_COLOR;
  if (forced !== undefined) return ["", "1", "2", "3", "true"].includes(forced);
  if (!stream?.isTTY) return false;
  return typeof stream.getColorDepth !== "function" || stream.getColorDepth() > 2;
}

module.exports = { showsColors };
