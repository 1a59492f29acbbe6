// https://nodejs.org/api/crypto.html#class-hash and https://nodejs.org/api/crypto.html#class-hmac
"use strict";

const { VIEWS, cryptoError, toChunk, toOutput } = require("node/crypto/data");
const { defineStream } = require("node/crypto/lazy_stream");
const { codedError, invalidArgType, invalidArgValue } = require("support/errors");
const { expectString, expectUint32 } = require("support/expect");
const { emitWarning } = require("support/tools");
const { internalSlot } = require("support/webidl");
const { isBufferSource } = require("web/bindings/buffers");
const binding = require("web/bindings/crypto/hashes");

const hashes = internalSlot("Hash"); // { name, handle, length, options, isFinalized }

const DEPRECATIONS = {
  DEP0179: "crypto.Hash constructor is deprecated.",
  DEP0181: "crypto.Hmac constructor is deprecated.",
  DEP0198: "Creating SHAKE128/256 digests without an explicit options.outputLength is deprecated.",
};

function warnOnce(code) {
  if (DEPRECATIONS[code]) emitWarning(DEPRECATIONS[code], "DeprecationWarning", code);
  DEPRECATIONS[code] = undefined;
}

/** The usual name of a hash whose output has a fixed length. */
function expectDigest(spelling) {
  const name = binding.usualName(spelling);
  if (name === undefined || name.startsWith("shake")) {
    throw cryptoError("INVALID_DIGEST", `Invalid digest: ${spelling}`, TypeError);
  }
  return name;
}

/** The length of the output, if there is a choice. `refusal(length)` is for when there is none. */
function outputLength(name, options, refusal) {
  const length = options?.outputLength;
  if (length !== undefined) expectUint32(length, "options.outputLength");
  if (name.startsWith("shake")) {
    if (length === undefined) warnOnce("DEP0198");
    return length ?? (name === "shake128" ? 16 : 32);
  }
  if (length !== undefined && length !== binding.sizeOf(name)) throw refusal(length);
  return undefined;
}

function notExtendable() {
  const message = "error:030000B2:digital envelope routines::not XOF or invalid length";
  return codedError(Error, "ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH", message);
}

function hashState(algorithm, options, original = undefined) {
  const name = binding.usualName(expectString(algorithm, "algorithm"));
  if (name === undefined) throw new Error("Digest method not supported");
  const length = outputLength(name, options, notExtendable);
  const handle = original ? binding.copy(original) : binding.createHash(name);
  return { name, handle, length, options, isFinalized: false };
}

function hmacState(algorithm, key, options) {
  expectString(algorithm, "hmac");
  const bytes = require("node/crypto/key_input").toSecret(key, options?.encoding);
  const name = expectDigest(algorithm);
  return { name, handle: binding.createHmac(name, bytes), length: 0, options, isFinalized: false };
}

const createHash = (algorithm, options) => hashes.create(Hash, hashState(algorithm, options));
const createHmac = (hmac, key, options) => hashes.create(Hmac, hmacState(hmac, key, options));

function Hash(algorithm, options) {
  warnOnce("DEP0179");
  if (!(this instanceof Hash)) return createHash(algorithm, options);
  hashes.attach(this, hashState(algorithm, options));
}

function Hmac(hmac, key, options) {
  warnOnce("DEP0181");
  if (!(this instanceof Hmac)) return createHmac(hmac, key, options);
  hashes.attach(this, hmacState(hmac, key, options));
}

function unfinalized(hash) {
  const state = hashes.of(hash);
  if (state.isFinalized) throw cryptoError("HASH_FINALIZED", "Digest already called");
  return state;
}

function finalize(state, encoding) {
  const output = toOutput(binding.digest(state.handle, state.length), encoding);
  state.isFinalized = true;
  return output;
}

const sharedMethods = {
  update(data, encoding) {
    binding.update(unfinalized(this).handle, toChunk(data, encoding));
    return this;
  },

  _transform(chunk, encoding, callback) {
    binding.update(hashes.of(this).handle, toChunk(chunk, encoding));
    callback();
  },

  _flush(callback) {
    const { handle, length } = hashes.of(this);
    callback(null, toOutput(binding.digest(handle, length)));
  },
};

defineStream(Hash, "Transform", hashes, {
  ...sharedMethods,

  copy(options) {
    const { name, handle } = unfinalized(this);
    return hashes.create(Hash, hashState(name, options, handle));
  },

  digest(encoding) {
    return finalize(unfinalized(this), encoding);
  },
});

defineStream(Hmac, "Transform", hashes, {
  ...sharedMethods,

  digest(encoding) {
    const state = hashes.of(this);
    return state.isFinalized ? toOutput(new Uint8Array(0), encoding) : finalize(state, encoding);
  },
});

function hash(algorithm, input, options = undefined) {
  expectString(algorithm, "algorithm");
  const data = toChunk(input, "utf8", "input");
  if (typeof options === "string") options = { outputEncoding: options };
  if (options !== undefined && typeof options !== "object") {
    throw invalidArgType("options", ["Object", "string"], options);
  }
  const encoding = expectString(options?.outputEncoding ?? "hex", "outputEncoding");
  const { normalizeEncoding } = require("node/buffer/encodings");
  if (normalizeEncoding(encoding) === undefined && encoding.toLowerCase() !== "buffer") {
    throw invalidArgValue("outputEncoding", encoding);
  }
  const name = binding.usualName(algorithm);
  if (name === undefined) throw new Error(`Digest method ${algorithm} is not supported`);
  const refusal = (length) =>
    new Error(`Output length ${length} is invalid for ${algorithm}, which does not support XOF`);
  const length = outputLength(name, options, refusal);
  const handle = binding.createHash(name);
  binding.update(handle, data);
  return toOutput(binding.digest(handle, length), encoding);
}

function timingSafeEqual(buf1, buf2) {
  for (const [name, value] of Object.entries({ buf1, buf2 })) {
    if (!isBufferSource(value)) throw invalidArgType(name, ["ArrayBuffer", ...VIEWS], value);
  }
  if (buf1.byteLength !== buf2.byteLength) {
    const message = "Input buffers must have the same byte length";
    throw cryptoError("TIMING_SAFE_EQUAL_LENGTH", message, RangeError);
  }
  return binding.areEqual(buf1, buf2);
}

module.exports = {
  Hash,
  Hmac,
  createHash,
  createHmac,
  expectDigest,
  getHashes: () => binding.listNames(),
  hash,
  timingSafeEqual,
};
