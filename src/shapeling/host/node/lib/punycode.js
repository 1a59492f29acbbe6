// https://nodejs.org/api/punycode.html
"use strict";

const binding = require("node/bindings/punycode");

const encode = (text) => binding.encode(text);
const decode = (text) => binding.decode(text);

/** Of an e-mail address, only the domain is converted. */
function mapLabels(name, convert) {
  const at = name.indexOf("@") + 1;
  const labels = name.slice(at).split(/[.\u3002\uff0e\uff61]/);
  return name.slice(0, at) + labels.map(convert).join(".");
}

const labelToASCII = (label) => (/\P{ASCII}/u.test(label) ? `xn--${encode(label)}` : label);
const labelToUnicode = (label) =>
  label.startsWith("xn--") ? decode(label.slice(4).toLowerCase()) : label;

module.exports = {
  version: "2.1.0",
  ucs2: {
    decode: (text) => Array.from(text, (character) => character.codePointAt(0)),
    encode: (codePoints) => String.fromCodePoint(...codePoints),
  },
  decode,
  encode,
  toASCII: (name) => mapLabels(name, labelToASCII),
  toUnicode: (name) => mapLabels(name, labelToUnicode),
};
