// https://nodejs.org/api/util.html#customizing-utilinspect-colors
"use strict";

// The codes that switch each on and off.
const colors = {
  __proto__: null,
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
};

const HUES = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const BRIGHT_HUES = ["gray", ...HUES.slice(1).map((hue) => `${hue}Bright`)];
const background = (hue) => `bg${hue[0].toUpperCase()}${hue.slice(1)}`;

function addSeries(names, first, off) {
  names.forEach((name, index) => (colors[name] = [first + index, off]));
}

addSeries(HUES, 30, 39);
addSeries(HUES.map(background), 40, 49);
Object.assign(colors, { framed: [51, 54], overlined: [53, 55] });
addSeries(BRIGHT_HUES, 90, 39);
addSeries(BRIGHT_HUES.map(background), 100, 49);

const ALIASES = {
  grey: "gray",
  blackBright: "gray",
  bgGrey: "bgGray",
  bgBlackBright: "bgGray",
  faint: "dim",
  crossedout: "strikethrough",
  strikeThrough: "strikethrough",
  crossedOut: "strikethrough",
  conceal: "hidden",
  swapColors: "inverse",
  swapcolors: "inverse",
  doubleUnderline: "doubleunderline",
};

for (const [alias, name] of Object.entries(ALIASES)) {
  Object.defineProperty(colors, alias, {
    configurable: true,
    get: () => colors[name],
    set(codes) {
      colors[name] = codes;
    },
  });
}

const REGEXP_COLORS = ["green", "red", "yellow", "cyan", "magenta"];

function regexp(text) {
  const palette = (regexp.colors?.length > 0 ? regexp.colors : REGEXP_COLORS)
    .map((name) => colors[name])
    .filter(Boolean);
  return require("support/inspect/regexps")(text, palette);
}
regexp.colors = [...REGEXP_COLORS];

const styles = {
  __proto__: null,
  special: "cyan",
  number: "yellow",
  bigint: "yellow",
  boolean: "yellow",
  undefined: "grey",
  null: "bold",
  string: "green",
  symbol: "green",
  date: "magenta",
  regexp,
  module: "underline",
};

module.exports = { colors, styles };
