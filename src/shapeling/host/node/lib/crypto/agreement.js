// https://nodejs.org/api/crypto.html#class-ecdh and `diffieHellman`.
"use strict";

const { cryptoError, perform, toBinary, toBuffer, toOutput } = require("node/crypto/data");
const { expectType } = require("node/crypto/key_input");
const { keyObjects } = require("node/crypto/key_object");
const { invalidArgValue } = require("support/errors");
const { expectFunction, expectObject, expectString } = require("support/expect");
const { internalSlot } = require("support/webidl");
const extra = require("web/crypto/extra");

const parties = internalSlot("ECDH"); // { curve, privateKey, publicKey }

// The first byte of a point. A hybrid one has 1 more if its y is odd.
const UNCOMPRESSED = 4;
const HYBRID = 6;

const getCurves = () => [...extra.keys.curves];
const failure = (message) => cryptoError("OPERATION_FAILED", message);

function expectCurve(curve) {
  if (getCurves().includes(expectString(curve, "curve"))) return curve;
  throw cryptoError("INVALID_CURVE", "Invalid EC curve name", TypeError);
}

/** A public key, or undefined if that is no point on the curve. */
function readPoint(curve, key, encoding) {
  const point = require("web/bindings/buffers").copyBytes(toBinary(key, "key", encoding));
  if (point[0] === HYBRID + (point.at(-1) & 1)) point[0] = UNCOMPRESSED;
  return extra.keys.fromPoint(curve, point);
}

function expectPoint(curve, key, encoding) {
  const material = readPoint(curve, key, encoding);
  if (material === undefined) throw failure("Failed to convert Buffer to EC_POINT");
  return material;
}

function writePoint(material, encoding, format) {
  if (format && !["compressed", "uncompressed", "hybrid"].includes(format)) {
    throw cryptoError("ECDH_INVALID_FORMAT", `Invalid ECDH format: ${format}`, TypeError);
  }
  const point = extra.keys.toPoint(material.handle, format === "compressed");
  if (format === "hybrid") point[0] = HYBRID + (point.at(-1) & 1);
  return toOutput(point, encoding);
}

function ECDH(curve) {
  if (!(this instanceof ECDH)) return new ECDH(curve);
  parties.attach(this, { curve: expectCurve(curve), privateKey: undefined, publicKey: undefined });
}

ECDH.convertKey = function convertKey(key, curve, inputEncoding, outputEncoding, format) {
  expectString(curve, "curve");
  const point = toBinary(key, "key", inputEncoding);
  if (point.byteLength === 0) return "";
  return writePoint(expectPoint(expectCurve(curve), point), outputEncoding, format);
};

Object.assign(ECDH.prototype, {
  generateKeys(encoding, format) {
    const party = parties.of(this);
    party.privateKey = party.publicKey = perform(extra.keys.ecJob(party.curve), (key) => key);
    return writePoint(party.publicKey, encoding, format);
  },

  computeSecret(otherPublicKey, inputEncoding, outputEncoding) {
    const { curve, privateKey, publicKey } = parties.of(this);
    const other = readPoint(curve, otherPublicKey, inputEncoding);
    if (!privateKey || !extra.keys.areEqual(privateKey.handle, publicKey.handle)) {
      throw cryptoError("INVALID_KEYPAIR", "Invalid key pair", RangeError);
    }
    if (other === undefined) {
      throw cryptoError("ECDH_INVALID_PUBLIC_KEY", "Public key is not valid for specified curve");
    }
    const job = extra.operations.agreementJob(privateKey.handle, other.handle);
    return perform(job, (secret) => toOutput(secret, outputEncoding));
  },

  getPrivateKey(encoding) {
    const { privateKey } = parties.of(this);
    if (privateKey === undefined) throw failure("Failed to get ECDH private key");
    const scalar = extra.keys.toScalar(privateKey.handle);
    return toOutput(scalar.slice(scalar.findIndex(Boolean)), encoding);
  },

  getPublicKey(encoding, format) {
    const { publicKey } = parties.of(this);
    if (publicKey === undefined) throw failure("Failed to get ECDH public key");
    return writePoint(publicKey, encoding, format);
  },

  setPrivateKey(privateKey, encoding) {
    const party = parties.of(this);
    const scalar = toBinary(privateKey, "key", encoding);
    party.privateKey = party.publicKey = extra.keys.fromScalar(party.curve, scalar);
    return this;
  },

  setPublicKey(publicKey, encoding) {
    const party = parties.of(this);
    party.publicKey = expectPoint(party.curve, publicKey, encoding);
    return this;
  },
});

function diffieHellman(options, callback) {
  expectObject(options, "options");
  if (callback !== undefined) expectFunction(callback, "callback");
  const [own, other] = ["privateKey", "publicKey"].map((name) => {
    const key = options[name];
    if (!keyObjects.has(key)) throw invalidArgValue(`options.${name}`, key);
    return keyObjects.of(key);
  });
  expectType(own, "private");
  if (other.type === "secret") expectType(other, "public", "private or public");
  if (own.kind !== other.kind || !["ec", "x25519", "x448"].includes(own.kind)) {
    const message = `Incompatible key types for Diffie-Hellman: ${own.kind} and ${other.kind}`;
    throw cryptoError("INCOMPATIBLE_KEY", message);
  }
  return perform(extra.operations.agreementJob(own.handle, other.handle), toBuffer, callback);
}

module.exports = { ECDH, createECDH: (curve) => new ECDH(curve), diffieHellman, getCurves };
