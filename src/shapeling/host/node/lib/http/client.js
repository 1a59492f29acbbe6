// https://nodejs.org/api/http.html#class-httpclientrequest. It is sent whole, once it has ended.
"use strict";

const { expectNetwork } = require("node/bindings/net");
const { Buffer } = require("node/buffer");
const { addAbortListener } = require("node/events/listeners");
const { Connection } = require("node/http/connection");
const { validateHeaderName } = require("node/http/headers");
const { createResponse } = require("node/http/incoming");
const { OutgoingMessage, addHeaders, headerLines, settleHead } = require("node/http/outgoing");
const { isURL } = require("node/url/files");
const { AbortError, codedError, unsupported } = require("support/errors");
const { expectInteger, expectNumber, expectString } = require("support/expect");
const { nextTick } = require("support/tools");
const { CONNECTION_HEADERS } = require("web/bindings/http");

const BODILESS_METHODS = ["GET", "HEAD", "DELETE", "OPTIONS", "TRACE"];

const reset = (message) => codedError(Error, "ECONNRESET", message);

/** Clients offer these codings whether or not `zlib` has them. */
const decodable = (codings) =>
  String(codings)
    .split(",")
    .filter((coding) => !/^\s*(br|zstd)\b/i.test(coding))
    .join(",")
    .trim();

/** `(url, options, callback)`, of which any may be left out. */
function readArguments(args) {
  let fromURL;
  if (typeof args[0] === "string" || isURL(args[0])) {
    const { URL, urlToHttpOptions } = require("node/url");
    fromURL = urlToHttpOptions(new URL(args.shift()));
  }
  const given = typeof args[0] === "function" ? null : args.shift();
  return [{ ...fromURL, ...given }, args[0]];
}

function checkTarget({ method, path, protocol }, expectedProtocol) {
  validateHeaderName(method, "Method");
  if (/[^!-\xff]/.test(path)) {
    const message = "Request path contains unescaped characters";
    throw codedError(TypeError, "ERR_UNESCAPED_CHARACTERS", message);
  }
  if (protocol !== expectedProtocol) {
    const message = `Protocol "${protocol}" not supported. Expected "${expectedProtocol}"`;
    throw codedError(TypeError, "ERR_INVALID_PROTOCOL", message);
  }
}

class ClientRequest extends OutgoingMessage {
  #chunks = [];
  aborted = false;
  res = null;
  reusedSocket = false;

  constructor(...args) {
    super();
    const [options, callback] = readArguments(args);
    const defaultAgent = options._defaultAgent ?? require("node/http").globalAgent;
    const agent = (this.agent = options.agent || defaultAgent);
    this.method = expectString(options.method || "GET", "options.method").toUpperCase();
    this.path = String(options.path || "/");
    this.host = expectString(options.hostname || options.host || "localhost", "options.host");
    this.protocol = options.protocol || defaultAgent.protocol;
    checkTarget(this, agent.protocol || defaultAgent.protocol);
    const defaultPort = options.defaultPort || agent.defaultPort || defaultAgent.defaultPort;
    const port = expectInteger(Number(options.port || defaultPort), "options.port", 0, 65535);
    if (options.timeout !== undefined) expectNumber(options.timeout, "timeout", 0);
    expectNetwork(`${this.protocol.slice(0, -1)}.request`, `${this.host}:${port}`);
    this.#setFirstHeaders(options, port === defaultPort ? this.host : `${this.host}:${port}`);
    if (callback) this.once("response", callback);
    if (options.signal) this.#obey(options.signal);
    this.#connect({ ...options, protocol: this.protocol, host: this.host, port });
  }

  #setFirstHeaders({ headers, auth }, host) {
    addHeaders(this, headers);
    if (!this.hasHeader("host")) this.setHeader("Host", host);
    if (auth && !this.hasHeader("authorization")) {
      this.setHeader("Authorization", `Basic ${Buffer.from(auth).toString("base64")}`);
    }
  }

  /** A stream's own `signal` would let go once the request is written. */
  #obey(signal) {
    const abort = () => this.destroy(new AbortError(undefined, { cause: signal.reason }));
    if (signal.aborted) abort();
    else this.once("close", addAbortListener(signal, abort)[Symbol.dispose]);
  }

  #connect(options) {
    try {
      if (options.createConnection && !options.agent) {
        throw unsupported(`The "createConnection" option of a request`);
      }
      this.agent.addRequest(this, options);
    } catch (error) {
      this.onSocket(null, error);
    }
  }

  /** The agent calls this. */
  onSocket(socket, error) {
    nextTick(() => {
      if (this.socket) return;
      if (error || this.destroyed || !(socket instanceof Connection)) {
        socket?.destroy();
        this.destroy(error ?? unsupported("A request over an agent's own socket"));
        return;
      }
      this.socket = socket;
      socket.on("error", (failure) => this.destroy(failure));
      socket.on("close", () => this.destroy());
      socket.on("timeout", () => {
        this.emit("timeout");
        this.res?.emit("timeout");
      });
      this.emit("socket", socket);
      if (/100-continue/i.test(this.getHeader("expect"))) this.emit("continue");
    });
  }

  #withSocket(use) {
    if (this.socket) use(this.socket);
    else this.once("socket", use);
  }

  _implicitHeader() {
    settleHead(this, `${this.method} ${this.path} HTTP/1.1`);
  }

  _write(chunk, encoding, callback) {
    this.#chunks.push(Buffer.from(chunk)); // The writer may use its own again.
    callback();
  }

  _final(callback) {
    if (this.method === "CONNECT" || this.hasHeader("upgrade")) {
      callback(unsupported("Taking over the socket of a request"));
      return;
    }
    const isBare = this.#chunks.length === 0 && BODILESS_METHODS.includes(this.method);
    const body = isBare ? null : Buffer.concat(this.#chunks.splice(0));
    const lines = headerLines(this)
      .filter(([name]) => !CONNECTION_HEADERS.includes(name.toLowerCase()))
      .map(([name, text]) => [name, /^accept-encoding$/i.test(name) ? decodable(text) : text]);
    lines.push(["Connection", "close"]);
    this.#withSocket((socket) => {
      socket.send(this.method, this.path, lines, body, (error, head) => {
        if (!error) this.#respond(head);
        else this.destroy(error.code === "UND_ERR_SOCKET" ? undefined : error);
      });
      callback();
    });
  }

  #respond(head) {
    const { socket } = this;
    const response = (this.res = createResponse(socket, head));
    const take = (error, bytes) => {
      if (error) {
        socket.destroy();
      } else if (bytes.length > 0) {
        response.push(Buffer.from(bytes.buffer));
      } else {
        socket.release();
        response.complete = true;
        response.push(null);
      }
    };
    response.req = this;
    response._read = () => socket.receive(take);
    response.on("end", () => this.destroy());
    response.on("close", () => this.destroy());
    if (!this.emit("response", response)) response.resume();
    response.read(0); // A short body that nobody reads must not hold its connection.
  }

  _destroy(error, callback) {
    this.socket?.destroy();
    const isQuiet = this.res || (this.aborted && !this.socket);
    callback(error ?? (isQuiet ? null : reset("socket hang up")));
    if (this.res && !this.res.complete) this.res.destroy(reset("aborted"));
  }

  abort() {
    if (!this.aborted) nextTick(() => this.emit("abort"));
    this.aborted = true;
    this.destroy();
  }

  setTimeout(delay, callback) {
    expectNumber(delay, "msecs", 0);
    if (callback) this.once("timeout", callback);
    this.#withSocket((socket) => socket.setTimeout(delay));
    return this;
  }

  setNoDelay() {}

  setSocketKeepAlive() {}
}

/** `request` of `http` or of `https`, each of which has its own agent. */
function request(_defaultAgent, args) {
  const [options, callback] = readArguments(args);
  return new ClientRequest({ ...options, _defaultAgent }, callback);
}

module.exports = { ClientRequest, request };
