// https://nodejs.org/api/querystring.html
"use strict";

const { codedError } = require("support/errors");

function escape(value) {
  const text = typeof value === "object" ? String(value) : `${value}`;
  if (!text.isWellFormed()) throw codedError(URIError, "ERR_INVALID_URI", "URI malformed");
  return encodeURIComponent(text);
}

function unescapeBuffer(text, decodeSpaces) {
  const spaced = decodeSpaces ? text.replaceAll("+", " ") : text;
  const bytes = spaced.replace(/%([\da-f]{2})/gi, (_, hex) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return require("node/buffer").Buffer.from(bytes, "latin1");
}

function unescape(text, decodeSpaces) {
  try {
    return decodeURIComponent(text);
  } catch {
    return querystring.unescapeBuffer(text, decodeSpaces).toString();
  }
}

function toText(value) {
  const isShown = ["string", "bigint", "boolean"].includes(typeof value) || Number.isFinite(value);
  return isShown ? `${value}` : "";
}

function stringify(object, separator, equals, options) {
  if (typeof object !== "object" || object === null) return "";
  const custom = options?.encodeURIComponent;
  const encode = typeof custom === "function" ? custom : querystring.escape;
  const fields = Object.keys(object).flatMap((key) => {
    const head = `${encode(key)}${equals || "="}`;
    const value = object[key];
    return Array.from(
      Array.isArray(value) ? value : [value],
      (each) => head + encode(toText(each)),
    );
  });
  return fields.join(separator || "&");
}

function createDecoder(options) {
  const custom = options?.decodeURIComponent;
  const decode = typeof custom === "function" ? custom : querystring.unescape;
  const isOurs = decode === unescape;
  return (text) => {
    const spaced = text.replaceAll("+", isOurs ? " " : "%20");
    if (spaced === "" || (isOurs && !/%[\da-f]{2}/i.test(spaced))) return spaced;
    try {
      return decode(spaced);
    } catch {
      return querystring.unescape(spaced, true);
    }
  };
}

function parse(query, separator, equals, options) {
  const result = Object.create(null);
  if (typeof query !== "string") return result;
  const decode = createDecoder(options);
  const maxKeys = typeof options?.maxKeys === "number" ? options.maxKeys : 1000;
  const limit = maxKeys > 0 && maxKeys < 2 ** 32 ? maxKeys : undefined;
  const sign = equals ? String(equals) : "=";
  for (const field of query.split((separator ? String(separator) : "&") || "&", limit)) {
    if (field === "") continue;
    const at = field.indexOf(sign);
    const key = decode(at < 0 ? field : field.slice(0, at));
    const value = at < 0 ? "" : decode(field.slice(at + sign.length));
    if (result[key] === undefined) result[key] = value;
    else if (Array.isArray(result[key])) result[key].push(value);
    else result[key] = [result[key], value];
  }
  return result;
}

const querystring = {
  unescapeBuffer,
  unescape,
  escape,
  stringify,
  encode: stringify,
  parse,
  decode: parse,
};

module.exports = querystring;
