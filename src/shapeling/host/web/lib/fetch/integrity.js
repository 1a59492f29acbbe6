// https://www.w3.org/TR/sri/#does-response-match-metadatalist
"use strict";

const web = require("web");
const { Body } = require("web/fetch/body");

const normalize = (digest) => digest.replaceAll("-", "+").replaceAll("_", "/").replaceAll("=", "");

/** It reads all of the body, and puts it back. */
async function verify(response, metadata) {
  const hashes = [...metadata.matchAll(/\bsha(256|384|512)-([^\s?]+)/g)];
  if (hashes.length === 0) return;
  const bits = Math.max(...hashes.map(([, size]) => size));
  const bytes = (await response.body?.bytes()) ?? new Uint8Array();
  const digest = new Uint8Array(await web.crypto.subtle.digest(`SHA-${bits}`, bytes));
  const found = normalize(web.btoa(String.fromCharCode(...digest)));
  if (!hashes.some(([, , wanted]) => normalize(wanted) === found))
    throw new Error("integrity mismatch");
  response.body &&= new Body(bytes);
}

module.exports = { verify };
