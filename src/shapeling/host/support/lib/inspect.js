// `util.inspect` and its settings. https://nodejs.org/api/util.html#utilinspectobject-options
"use strict";

const binding = require("support/bindings/inspect");
const { customInspect, defineLazy } = require("support/tools");

function inspect(value, options, depth, colors) {
  if (typeof options === "object" && options !== null) return binding.inspect(value, options);
  const positional = {};
  if (typeof options === "boolean") positional.showHidden = options;
  if (depth !== undefined) positional.depth = depth;
  if (colors !== undefined) positional.colors = colors;
  return binding.inspect(value, positional);
}

inspect.custom = customInspect;
Object.defineProperty(inspect, "defaultOptions", {
  get: () => binding.defaultOptions(),
  set(options) {
    require("support/expect").expectObject(options, "options");
    Object.assign(binding.defaultOptions(), options);
  },
});
defineLazy(inspect, {
  colors: () => require("support/inspect/colors").colors,
  styles: () => require("support/inspect/colors").styles,
});

function inColor(text, kind) {
  const style = inspect.styles[kind];
  if (typeof style === "function") return style(text);
  const codes = style === undefined ? undefined : inspect.colors[style];
  return codes === undefined ? text : `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m`;
}

module.exports = { inColor, inPlain: (text) => text, inspect };
