// What a header may hold, and how those of a response become one object.
"use strict";

const { codedError } = require("support/errors");

// https://nodejs.org/api/http.html#messageheaders: only the first of each of these counts.
const SINGLE_VALUED = `age authorization content-length content-type etag expires from host
  if-modified-since if-unmodified-since last-modified location max-forwards proxy-authorization
  referer retry-after server user-agent`.split(/\s+/);

function validateHeaderName(name, label = "Header name") {
  if (typeof name === "string" && /^[\w!#$%&'*+.^`|~-]+$/.test(name)) return;
  const message = `${label} must be a valid HTTP token ["${name}"]`;
  throw codedError(TypeError, "ERR_INVALID_HTTP_TOKEN", message);
}

function validateHeaderValue(name, value) {
  if (value === undefined) {
    const message = `Invalid value "undefined" for header "${name}"`;
    throw codedError(TypeError, "ERR_HTTP_INVALID_HEADER_VALUE", message);
  }
  if (/[^\t -~\x80-\xff]/.test(value)) {
    const message = `Invalid character in header content ["${name}"]`;
    throw codedError(TypeError, "ERR_INVALID_CHAR", message);
  }
}

/** All the values of each name, from a list in which names and values take turns. */
function groupHeaders(raw) {
  const groups = { __proto__: null };
  for (let i = 0; i < raw.length; i += 2) (groups[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return groups;
}

function joinValues(name, values) {
  if (name === "set-cookie") return values;
  return SINGLE_VALUED.includes(name) ? values[0] : values.join(name === "cookie" ? "; " : ", ");
}

function joinHeaders(raw) {
  const groups = Object.entries(groupHeaders(raw));
  return Object.fromEntries(groups.map(([name, values]) => [name, joinValues(name, values)]));
}

module.exports = { groupHeaders, joinHeaders, validateHeaderName, validateHeaderValue };
