// The `blob:` URLs of one context. https://w3c.github.io/FileAPI/#url
"use strict";

const { missingArgs } = require("support/errors");
const web = require("web");
const { Blob, blobs } = require("web/blob");

const store = new Map();

function createObjectURL(blob) {
  const state = blobs.ofArgument(blob, "obj");
  const url = `blob:nodedata:${web.crypto.randomUUID()}`;
  store.set(url, state);
  return url;
}

function revokeObjectURL(url) {
  if (arguments.length === 0) throw missingArgs("url");
  store.delete(web.URL.parse(`${url}`)?.href);
}

/** A Blob like the one that the URL was made for, or undefined. */
function resolveObjectURL(url) {
  const parsed = web.URL.parse(`${url}`);
  const state = parsed && store.get(parsed.protocol + parsed.pathname);
  return state ? blobs.create(Blob, state) : undefined;
}

module.exports = { createObjectURL, resolveObjectURL, revokeObjectURL };
