// https://fetch.spec.whatwg.org/#body-mixin
"use strict";

const web = require("web");
const { copyBytes, isBufferSource } = require("web/bindings/buffers");

const streams = () => require("web/streams/state");
const encode = (text) => new web.TextEncoder().encode(text);
const decode = (bytes) => new web.TextDecoder().decode(bytes);

/**
 * `source` is a Uint8Array or a Blob, and null for a body that is only a stream. A stream for it is
 * made when a script asks, since most only want all of the body.
 */
class Body {
  #stream;
  #wasTaken = false;

  constructor(source, stream = null) {
    this.source = source;
    this.#stream = stream;
  }

  get stream() {
    if (this.#stream === null) {
      this.#stream = new web.Blob([this.source]).stream();
      if (this.#wasTaken) this.#stream.getReader().read();
    }
    return this.#stream;
  }

  get isUsed() {
    return this.#wasTaken || (this.#stream !== null && streams().isDisturbed(this.#stream));
  }

  get isUnusable() {
    return this.isUsed || Boolean(this.#stream?.locked);
  }

  clone() {
    if (this.#stream === null) return new Body(this.source);
    const [kept, other] = this.#stream.tee();
    this.#stream = kept;
    return new Body(this.source, other);
  }

  /** A body with what this one had, which is then used. */
  take() {
    this.#wasTaken = true;
    return new Body(this.source, this.#stream?.pipeThrough(new web.TransformStream()));
  }

  /** A Uint8Array that nothing else has. */
  async bytes() {
    if (this.isUnusable) throw new TypeError("Body is unusable: Body has already been read");
    this.#wasTaken = true;
    if (this.#stream !== null) return readAll(this.#stream.getReader());
    return ArrayBuffer.isView(this.source) ? this.source.slice() : this.source.bytes();
  }
}

async function readAll(reader) {
  const chunks = [];
  for (let result; !(result = await reader.read()).done;) {
    if (!ArrayBuffer.isView(result.value) || result.value[Symbol.toStringTag] !== "Uint8Array") {
      throw new TypeError("Received non-Uint8Array chunk");
    }
    chunks.push(result.value);
  }
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

async function* encodeChunks(iterable) {
  for await (const chunk of iterable)
    yield isBufferSource(chunk) ? copyBytes(chunk) : encode(chunk);
}

/** A body and the type of its contents. https://fetch.spec.whatwg.org/#concept-bodyinit-extract */
function extractBody(init) {
  if (isBufferSource(init)) return [new Body(copyBytes(init))];
  if (typeof init === "object") {
    if (init instanceof web.URLSearchParams) {
      return [new Body(encode(`${init}`)), "application/x-www-form-urlencoded;charset=UTF-8"];
    }
    if (init instanceof web.Blob) return [new Body(init), init.type];
    if (init instanceof web.FormData) {
      const [blob, type] = require("web/fetch/multipart").encodeMultipart(init);
      return [new Body(blob), type];
    }
    if (streams().isReadableStream(init)) {
      if (!init.locked && !streams().isDisturbed(init)) return [new Body(null, init)];
      throw new TypeError("Response body object should not be disturbed or locked");
    }
    if (typeof init[Symbol.asyncIterator] === "function") {
      return [new Body(null, web.ReadableStream.from(encodeChunks(init)))];
    }
  }
  return [new Body(encode(`${init}`)), "text/plain;charset=UTF-8"];
}

/** Gives a request's or a response's state its body, and the type unless it has one. */
function setBody(state, [body, type]) {
  state.body = body;
  if (type && !state.headers.has("content-type")) state.headers.set("content-type", type);
}

function parseForm(bytes, type) {
  const essence = type.split(";")[0].trim().toLowerCase();
  if (essence === "multipart/form-data")
    return require("web/fetch/multipart").parseMultipart(bytes, type);
  if (essence !== "application/x-www-form-urlencoded") {
    throw new TypeError(
      'Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".',
    );
  }
  const text = new web.TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const form = new web.FormData();
  for (const [name, value] of new web.URLSearchParams(`&${text}`)) form.append(name, value);
  return form;
}

const READERS = {
  arrayBuffer: (bytes) => bytes.buffer,
  blob: (bytes, type) => new web.Blob([bytes], { type: type.replace(/\s*;\s*/g, ";") }),
  bytes: (bytes) => bytes,
  formData: parseForm,
  json: (bytes) => JSON.parse(decode(bytes)),
  text: decode,
};

/** The state in the slot has `body`, which may be null, and `headers`. */
function includeBody(Class, slot) {
  const accessors = {
    get body() {
      return slot.of(this).body?.stream ?? null;
    },
    get bodyUsed() {
      return slot.of(this).body?.isUsed ?? false;
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(accessors));
  for (const [name, convert] of Object.entries(READERS)) {
    Object.assign(Class.prototype, {
      async [name]() {
        const { body, headers } = slot.of(this);
        return convert(
          body ? await body.bytes() : new Uint8Array(),
          headers.get("content-type") ?? "",
        );
      },
    });
  }
}

/** Getters that give the members of the same names of the state in a slot. */
function exposeState(Class, slot, names) {
  for (const name of names) {
    const accessor = {
      get [name]() {
        return slot.of(this)[name];
      },
    };
    Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(accessor));
  }
}

/** What `clone` gives, as a state. */
function cloneState(state, interfaceName) {
  if (state.body?.isUnusable)
    throw new TypeError(`${interfaceName}.clone: Body has already been consumed.`);
  return {
    ...state,
    headers: state.headers.copy(),
    wrapper: null,
    body: state.body?.clone() ?? null,
  };
}

module.exports = {
  Body,
  cloneState,
  decode,
  encode,
  exposeState,
  extractBody,
  includeBody,
  setBody,
};
