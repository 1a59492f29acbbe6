// https://fetch.spec.whatwg.org/#http-fetch: requests, their redirects, and bodies as they come.
"use strict";

const web = require("web");
const loop = require("support/bindings/loop");
const http = require("web/bindings/http");
const { Body } = require("web/fetch/body");
const { NULL_BODY_STATUSES, REDIRECT_STATUSES } = require("web/fetch/response");

const MAX_REDIRECTS = 20;
const READ_AHEAD = 1 << 16; // In bytes. A short body that nobody reads does not hold its connection.

const DEFAULT_HEADERS = {
  accept: "*/*",
  "accept-language": "*",
  "user-agent": "shapeling",
  "accept-encoding": "gzip, deflate",
};
const BODY_HEADERS = ["content-encoding", "content-language", "content-location", "content-type"];
const CREDENTIAL_HEADERS = ["authorization", "cookie", "proxy-authorization"];

const pause = () => new Promise((resolve) => loop.startTimer(resolve, http.RETRY_DELAY));

/** What the promise gives, unless the signal aborts first. */
function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort, { once: true });
  });
}

class Exchange {
  #handle;
  #signal;
  #task = null;

  constructor({ protocol, hostname, port }, signal) {
    const isSecure = protocol === "https:";
    this.#handle = http.createExchange(isSecure, hostname, port || (isSecure ? 443 : 80));
    this.#signal = signal;
  }

  async #perform(later, ...args) {
    const outcome = new Promise((resolve, reject) => {
      const settle = (error, result) => (error ? reject(error) : resolve(result));
      this.#task = later(settle, this.#handle, ...args);
    });
    try {
      return await unlessAborted(outcome, this.#signal);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  send(method, { pathname, search }, headers, bytes) {
    return this.#perform(http.sendLater, method, pathname + search, headers.entries(), bytes);
  }

  close() {
    if (this.#task) loop.cancel(this.#task);
    http.close(this.#handle);
  }

  body() {
    const signal = this.#signal;
    let abort;
    const end = () => {
      signal?.removeEventListener("abort", abort);
      this.close();
    };
    const start = (controller) => {
      abort = () => {
        end();
        controller.error(signal.reason);
      };
      signal?.addEventListener("abort", abort);
    };
    const pull = async (controller) => {
      const chunk = await this.#perform(http.receiveLater, true).catch((cause) => {
        end();
        throw signal?.aborted ? signal.reason : new TypeError("terminated", { cause });
      });
      if (chunk.length > 0) return controller.enqueue(chunk);
      end();
      controller.close();
      controller.byobRequest?.respond(0);
    };
    const source = { type: "bytes", start, pull, cancel: end };
    return new Body(null, new web.ReadableStream(source, { highWaterMark: READ_AHEAD }));
  }
}

function outgoingHeaders({ headers, method, referrer }, bytes) {
  const list = headers.copy();
  for (const name of http.CONNECTION_HEADERS) list.delete(name);
  for (const [name, value] of Object.entries(DEFAULT_HEADERS))
    if (!list.has(name)) list.set(name, value);
  if (/^https?:/.test(referrer) && !list.has("referer")) list.set("referer", referrer);
  if (bytes || method === "POST" || method === "PUT")
    list.set("content-length", `${bytes?.length ?? 0}`);
  list.set("connection", "close");
  return list;
}

/** https://fetch.spec.whatwg.org/#http-redirect-fetch. It changes the request, and gives its URL. */
function redirect(request, from, status, location) {
  // A header is bytes, and those of a URL are UTF-8.
  const escaped = location.replace(
    /[\x80-\xff]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const url = new web.URL(escaped, from);
  if (!/^https?:$/.test(url.protocol)) throw new Error("URL scheme must be a HTTP(S) scheme");
  if (url.username || url.password) throw new Error("URL cannot contain credentials");
  const { method, headers } = request;
  if (status === 303 ? method !== "GET" && method !== "HEAD" : status < 303 && method === "POST") {
    Object.assign(request, { method: "GET", body: null });
    for (const name of BODY_HEADERS) headers.delete(name);
  }
  if (url.origin !== from.origin) for (const name of CREDENTIAL_HEADERS) headers.delete(name);
  return url;
}

/** The parts of a response. A body to send is gathered first, even if it is a stream. */
async function respondTo(given) {
  const request = { ...given, headers: given.headers.copy() };
  const { signal } = request;
  const bytes = request.body && (await unlessAborted(request.body.bytes(), signal));
  let url = new web.URL(request.url);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    while (http.isBusy()) await unlessAborted(pause(), signal);
    const exchange = new Exchange(url, signal);
    const sent = request.body && bytes;
    const head = await exchange.send(request.method, url, outgoingHeaders(request, sent), sent);
    const isRedirect = REDIRECT_STATUSES.includes(head.status) && request.redirect !== "manual";
    const location =
      isRedirect && head.headers.find(([name]) => name.toLowerCase() === "location")?.[1];
    const hasBody =
      !location && request.method !== "HEAD" && !NULL_BODY_STATUSES.includes(head.status);
    if (!hasBody) exchange.close();
    if (!location) {
      url.hash = "";
      return {
        ...head,
        url: url.href,
        redirected: redirects > 0,
        body: hasBody ? exchange.body() : null,
      };
    }
    if (request.redirect === "error") throw new Error("unexpected redirect");
    url = redirect(request, url, head.status, location);
  }
  throw new Error("redirect count exceeded");
}

module.exports = { respondTo };
