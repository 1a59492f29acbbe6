// https://fetch.spec.whatwg.org/#request-class
"use strict";

const web = require("web");
const { defineInterface, internalSlot, toDictionary } = require("support/webidl");
const { cloneState, exposeState, extractBody, includeBody, setBody } = require("web/fetch/body");
const { TOKEN, toByteString, toHeaderList, wrapHeaders } = require("web/fetch/headers");

// The options that are one of some words, with the default first.
const CHOICES = {
  cache: ["default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"],
  credentials: ["same-origin", "omit", "include"],
  duplex: ["half"],
  mode: ["cors", "same-origin", "no-cors"],
  redirect: ["follow", "manual", "error"],
  referrerPolicy: [
    "",
    "no-referrer",
    "no-referrer-when-downgrade",
    "origin",
    "origin-when-cross-origin",
    "same-origin",
    "strict-origin",
    "strict-origin-when-cross-origin",
    "unsafe-url",
  ],
};
const DEFAULTS = {
  ...Object.fromEntries(Object.entries(CHOICES).map(([name, [first]]) => [name, first])),
  method: "GET",
  destination: "",
  referrer: "about:client",
  integrity: "",
  keepalive: false,
  isReloadNavigation: false,
  isHistoryNavigation: false,
};

const requests = internalSlot("Request");

function toURL(input) {
  const text = `${input}`;
  try {
    return new web.URL(text);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

function toAddress(input) {
  // It may be megabytes long, and the parser would leave it as it is.
  if (typeof input === "string" && /^data:(?!\/)[!"$->@-~]*$/.test(input)) return input;
  const { href, username, password } = toURL(input);
  if (!username && !password) return href;
  throw new TypeError(
    `Request cannot be constructed from a URL that includes credentials: ${input}`,
  );
}

function toMethod(given) {
  const method = toByteString(given);
  if (!TOKEN.test(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(?:CONNECT|TRACE|TRACK)$/i.test(method))
    throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return /^(?:DELETE|GET|HEAD|OPTIONS|POST|PUT)$/i.test(method) ? method.toUpperCase() : method;
}

function applyOptions(state, init) {
  for (const [name, choices] of Object.entries(CHOICES)) {
    const given = init[name];
    if (given === undefined) continue;
    state[name] = `${given}`;
    if (!choices.includes(state[name])) {
      throw new TypeError(
        `Request constructor: ${given} is not an accepted type. Expected one of ${choices.join(", ")}.`,
      );
    }
  }
  const { headers, integrity, keepalive, method, referrer, signal } = init;
  if (headers !== undefined) state.headers = toHeaderList(headers);
  if (integrity !== undefined) state.integrity = `${integrity}`;
  if (keepalive !== undefined) state.keepalive = Boolean(keepalive);
  if (method !== undefined) state.method = toMethod(method);
  if (referrer !== undefined) state.referrer = referrer && toURL(referrer).href;
  if (signal != null && typeof signal.addEventListener !== "function") {
    throw new TypeError("Request constructor: Expected signal to be an instance of AbortSignal.");
  }
  if (signal !== undefined) state.signal = signal;
}

function applyBody(state, { body, duplex }) {
  if ((body != null || state.body !== null) && /^(?:GET|HEAD)$/.test(state.method)) {
    throw new TypeError("Request with GET/HEAD method cannot have body.");
  }
  if (body != null) {
    setBody(state, extractBody(body));
    if (state.body.source === null && duplex === undefined) {
      throw new TypeError("RequestInit: duplex option is required when sending a body.");
    }
  } else if (state.body?.isUnusable) {
    throw new TypeError(
      "Cannot construct a Request with a Request object that has already been used.",
    );
  } else {
    state.body &&= state.body.take();
  }
}

class Request {
  constructor(input, init = undefined) {
    if (arguments.length === 0)
      throw new TypeError("Request constructor: 1 argument required, but 0 found.");
    const base = requests.has(input) ? requests.of(input) : null;
    const state = base
      ? { ...base, headers: base.headers.copy(), wrapper: null }
      : {
          ...DEFAULTS,
          url: toAddress(input),
          headers: toHeaderList(),
          wrapper: null,
          body: null,
          signal: null,
        };
    // It stays the request's, even if its URL is revoked.
    if (!base && /^blob:[^?]*$/.test(state.url))
      state.blob = require("web/object_urls").resolveObjectURL(state.url);
    const options = toDictionary(init, "init");
    applyOptions(state, options);
    applyBody(state, options);
    requests.attach(this, state);
  }

  get headers() {
    const state = requests.of(this);
    return (state.wrapper ??= wrapHeaders(state.headers));
  }

  get signal() {
    return (requests.of(this).signal ??= new web.AbortController().signal);
  }

  clone() {
    return requests.create(Request, cloneState(requests.of(this), "Request"));
  }
}

exposeState(Request, requests, ["url", ...Object.keys(DEFAULTS)]);
includeBody(Request, requests);
defineInterface(Request, ({ method, url, headers, redirect, signal }) => ({
  method,
  url,
  headers,
  redirect,
  signal,
}));

module.exports = { Request, requests, toURL };
