// https://fetch.spec.whatwg.org/#response-class
"use strict";

const { defineInterface, internalSlot, toDictionary } = require("support/webidl");
const { Body, cloneState, encode, exposeState } = require("web/fetch/body");
const { extractBody, includeBody, setBody } = require("web/fetch/body");
const { HeaderList, toByteString, toHeaderList, wrapHeaders } = require("web/fetch/headers");

const NULL_BODY_STATUSES = [101, 103, 204, 205, 304];
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const DEFAULTS = { type: "default", url: "", redirected: false, status: 200, statusText: "" };

const responses = internalSlot("Response");

/** `extracted` is null, or a body and its type. */
function createState(extracted, init) {
  const { status = 200, statusText = "", headers } = toDictionary(init, "init");
  const state = {
    ...DEFAULTS,
    status: status & 0xffff,
    statusText: toByteString(statusText),
    headers: toHeaderList(headers),
    wrapper: null,
    body: null,
  };
  if (state.status < 200 || state.status > 599) {
    throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
  }
  if (/[^\t -~\x80-\xff]/.test(state.statusText)) throw new TypeError("Invalid statusText");
  if (extracted !== null) {
    if (NULL_BODY_STATUSES.includes(state.status)) {
      throw new TypeError(`Response constructor: Invalid response status code ${state.status}`);
    }
    setBody(state, extracted);
  }
  return state;
}

/** One that no script has made, and whose headers none can change. `headers` are pairs. */
function createResponse({ headers = [], body = null, ...members }) {
  const list = Object.assign(new HeaderList(headers), { isImmutable: true });
  return responses.create(Response, {
    ...DEFAULTS,
    ...members,
    headers: list,
    wrapper: null,
    body,
  });
}

class Response {
  constructor(body = null, init = undefined) {
    responses.attach(this, createState(body === null ? null : extractBody(body), init));
  }

  static error() {
    return createResponse({ type: "error", status: 0 });
  }

  static json(data, init = undefined) {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError("Value is not JSON serializable");
    return responses.create(
      Response,
      createState([new Body(encode(text)), "application/json"], init),
    );
  }

  static redirect(url, status = 302) {
    const { href } = require("web/fetch/request").toURL(url);
    if (!REDIRECT_STATUSES.includes(status & 0xffff))
      throw new RangeError(`Invalid status code ${status}`);
    return createResponse({ status: status & 0xffff, headers: [["location", href]] });
  }

  get ok() {
    const { status } = responses.of(this);
    return status >= 200 && status <= 299;
  }

  get headers() {
    const state = responses.of(this);
    return (state.wrapper ??= wrapHeaders(state.headers));
  }

  clone() {
    return responses.create(Response, cloneState(responses.of(this), "Response"));
  }
}

exposeState(Response, responses, Object.keys(DEFAULTS));
includeBody(Response, responses);
defineInterface(Response, (response) => {
  const { status, statusText, headers, body, bodyUsed, ok, redirected, type, url } = response;
  return { status, statusText, headers, body, bodyUsed, ok, redirected, type, url };
});

module.exports = { NULL_BODY_STATUSES, REDIRECT_STATUSES, Response, createResponse };
