// https://nodejs.org/api/crypto.html#class-sign, `Verify`, and the functions that do either at once.
"use strict";

const {
  VIEWS,
  cryptoError,
  perform,
  toBinary,
  toBuffer,
  toChunk,
  toOutput,
} = require("node/crypto/data");
const { expectDigest } = require("node/crypto/hash");
const { toPrivate, toPublic } = require("node/crypto/key_input");
const { defineStream } = require("node/crypto/lazy_stream");
const { invalidArgType, invalidArgValue } = require("support/errors");
const { expectFunction, expectString } = require("support/expect");
const { internalSlot } = require("support/webidl");
const { isBufferSource } = require("web/bindings/buffers");
const hashes = require("web/bindings/crypto/hashes");
const extra = require("web/crypto/extra");

const signers = internalSlot("Sign"); // { name, handle, options }

function integerOption(options, name) {
  const value = options[name];
  if (value !== undefined && value !== value >> 0) throw invalidArgValue(`options.${name}`, value);
  return value;
}

/** The options come with the key. */
function schemeOf(material, name, options) {
  const padding = integerOption(options, "padding");
  const saltLength = integerOption(options, "saltLength");
  const { dsaEncoding = "der" } = options;
  if (dsaEncoding !== "der" && dsaEncoding !== "ieee-p1363") {
    throw invalidArgValue("options.dsaEncoding", dsaEncoding);
  }
  return extra.operations.scheme(material.handle, name, padding, saltLength, dsaEncoding !== "der");
}

function signingKey(key) {
  if (!key) throw cryptoError("SIGN_KEY_REQUIRED", "No key provided to sign");
  return toPrivate(key);
}

function start(algorithm, options) {
  const name = hashes.usualName(expectString(algorithm, "algorithm"));
  if (name === undefined) throw cryptoError("INVALID_DIGEST", "Invalid digest", TypeError);
  return { name, handle: hashes.createHash(name), options };
}

function unfinished(signer) {
  const state = signers.of(signer);
  if (state.handle === undefined) throw cryptoError("INVALID_STATE", "Not initialised");
  return state;
}

/** The scheme and the digest. */
function finish(signer, material, options) {
  const scheme = schemeOf(material, signers.of(signer).name, options);
  if (/^(ed|x)\d/.test(material.kind)) {
    throw cryptoError("UNSUPPORTED_OPERATION", "Unsupported crypto operation");
  }
  const state = unfinished(signer);
  const digest = hashes.digest(state.handle, 0);
  state.handle = undefined;
  return [scheme, digest];
}

const sharedMethods = {
  update(data, encoding) {
    hashes.update(unfinished(this).handle, toChunk(data, encoding));
    return this;
  },

  _write(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },
};

function Sign(algorithm, options) {
  if (!(this instanceof Sign)) return new Sign(algorithm, options);
  signers.attach(this, start(algorithm, options));
}

defineStream(Sign, "Writable", signers, {
  ...sharedMethods,

  sign(privateKey, outputEncoding) {
    const [scheme, digest] = finish(this, signingKey(privateKey), privateKey);
    const job = extra.operations.signJob(scheme, digest, true);
    return perform(job, (signature) => toOutput(signature, outputEncoding));
  },
});

function Verify(algorithm, options) {
  if (!(this instanceof Verify)) return new Verify(algorithm, options);
  signers.attach(this, start(algorithm, options));
}

defineStream(Verify, "Writable", signers, {
  ...sharedMethods,

  verify(key, signature, signatureEncoding) {
    const material = toPublic(key);
    signature = toBinary(signature, "signature", signatureEncoding);
    const [scheme, digest] = finish(this, material, key);
    return perform(extra.operations.verifyJob(scheme, digest, true, signature), Boolean);
  },
});

/** The hash's usual name, or undefined to leave it to the key. */
function checkAtOnce(algorithm, callback) {
  if (algorithm !== undefined && algorithm !== null) expectString(algorithm, "algorithm");
  if (callback !== undefined) expectFunction(callback, "callback");
  return typeof algorithm === "string" ? expectDigest(algorithm) : undefined;
}

function sign(algorithm, data, key, callback) {
  const name = checkAtOnce(algorithm, callback);
  data = toBinary(data, "data");
  const scheme = schemeOf(signingKey(key), name, key);
  return perform(extra.operations.signJob(scheme, data, false), toBuffer, callback);
}

function verify(algorithm, data, key, signature, callback) {
  const name = checkAtOnce(algorithm, callback);
  data = toBinary(data, "data");
  if (!isBufferSource(signature)) throw invalidArgType("signature", VIEWS, signature);
  const scheme = schemeOf(toPublic(key), name, key);
  return perform(extra.operations.verifyJob(scheme, data, false, signature), Boolean, callback);
}

module.exports = {
  Sign,
  Verify,
  createSign: (algorithm, options) => new Sign(algorithm, options),
  createVerify: (algorithm, options) => new Verify(algorithm, options),
  sign,
  verify,
};
