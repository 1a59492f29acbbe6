// https://fetch.spec.whatwg.org/#fetch-method, as a server has it: with no origin, cookies or cache.
"use strict";

/** A denial says so at once, since most callers print no more than the message. */
function networkError(cause) {
  if (cause.code !== "ERR_ACCESS_DENIED") return new TypeError("fetch failed", { cause });
  const { code, permission, resource } = cause;
  const error = new TypeError(`fetch failed: ${cause.message}`, { cause });
  return Object.assign(error, { code, permission, resource });
}

async function fetch(input, init = undefined) {
  const { Request, requests } = require("web/fetch/request");
  const request = requests.of(new Request(input, init));
  const { signal } = request;
  try {
    if (signal?.aborted) throw signal.reason;
    const scheme = /^https?:/.test(request.url) ? "web/fetch/network" : "web/fetch/local";
    const parts = await require(scheme).respondTo(request);
    if (request.integrity) await require("web/fetch/integrity").verify(parts, request.integrity);
    return require("web/fetch/response").createResponse({ type: "basic", ...parts });
  } catch (error) {
    throw signal?.aborted ? signal.reason : networkError(Object(error));
  }
}

module.exports = { fetch };
