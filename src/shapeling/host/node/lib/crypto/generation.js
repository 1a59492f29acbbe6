// https://nodejs.org/api/crypto.html#cryptogeneratekeypairtype-options-callback, and `generateKey`.
"use strict";

const { perform } = require("node/crypto/data");
const { expectDigest } = require("node/crypto/hash");
const { toKeyObject } = require("node/crypto/key_object");
const { invalidArgValue, unsupported } = require("support/errors");
const expect = require("support/expect");
const { defineHidden, promisifiedNames } = require("support/tools");
const entropy = require("web/bindings/crypto/entropy");
const extra = require("web/crypto/extra");
const { publicOf, secretOf } = require("web/crypto/material");

const { expectFunction, expectInt32, expectObject, expectString, expectUint32 } = expect;

function secretJob(type, options) {
  expectString(type, "type");
  const { length } = expectObject(options, "options");
  if (type === "hmac") expectInt32(length, "options.length", 8);
  else if (type === "aes") expect.expectOneOf(length, "options.length", [128, 192, 256]);
  else throw invalidArgValue("type", type, "must be a supported key type");
  return entropy.bytesJob(length >> 3);
}

const toSecretKey = (bytes) => toKeyObject(secretOf(bytes));

function generateKey(type, options, callback) {
  if (typeof options === "function") [options, callback] = [undefined, options];
  expectFunction(callback, "callback");
  perform(secretJob(type, options), toSecretKey, callback);
}

const generateKeySync = (type, options) => perform(secretJob(type, options), toSecretKey);

function rsaSizes(options) {
  const { modulusLength, publicExponent } = expectObject(options, "options");
  expectUint32(modulusLength, "options.modulusLength");
  return [modulusLength, expectUint32(publicExponent ?? 0x10001, "options.publicExponent")];
}

function rsaPssJob(options) {
  const sizes = rsaSizes(options);
  const { saltLength } = options;
  if (saltLength !== undefined) expectInt32(saltLength, "options.saltLength", 0);
  const hashes = ["hashAlgorithm", "mgf1HashAlgorithm"].map((name) =>
    options[name] === undefined
      ? undefined
      : expectDigest(expectString(options[name], `options.${name}`)),
  );
  return extra.keys.rsaPssJob(...sizes, ...hashes, saltLength);
}

function dsaJob(options) {
  const { modulusLength, divisorLength } = expectObject(options, "options");
  expectUint32(modulusLength, "options.modulusLength");
  expectInt32(divisorLength ?? 0, "options.divisorLength", 0);
  return extra.keys.dsaJob(modulusLength, divisorLength);
}

function ecJob(options) {
  const { namedCurve, paramEncoding } = expectObject(options, "options");
  expectString(namedCurve, "options.namedCurve");
  if (paramEncoding === "explicit") throw unsupported('paramEncoding: "explicit"');
  if ((paramEncoding ?? "named") !== "named") {
    throw invalidArgValue("options.paramEncoding", paramEncoding);
  }
  return extra.keys.ecJob(namedCurve);
}

function pairJob(type, options) {
  if (type === "rsa") return extra.keys.rsaJob(...rsaSizes(options));
  if (type === "rsa-pss") return rsaPssJob(options);
  if (type === "dsa") return dsaJob(options);
  if (type === "ec") return ecJob(options);
  if (/^(ed|x)(25519|448)$/.test(type)) return extra.keys.okpJob(type);
  if (/^(dh$|ml-dsa-|ml-kem-|slh-dsa-)/.test(type)) throw unsupported(`The key type ${type}`);
  throw invalidArgValue("type", type, "must be a supported key type");
}

function outputOf(options, type, kind) {
  const name = `options.${type}KeyEncoding`;
  const encoding = options?.[`${type}KeyEncoding`];
  if (encoding === undefined || encoding === null) return toKeyObject;
  if (typeof encoding !== "object") throw invalidArgValue(name, encoding);
  return require("node/crypto/key_output").exporter(encoding, name, { type, kind });
}

/** The job, and the function that makes the pair of its result. */
function planPair(type, options) {
  expectString(type, "type");
  const toPublic = outputOf(options, "public", type);
  const toPrivate = outputOf(options, "private", type);
  if (options !== undefined) expectObject(options, "options");
  const toPair = (key) => ({ publicKey: toPublic(publicOf(key)), privateKey: toPrivate(key) });
  return [pairJob(type, options), toPair];
}

function generateKeyPair(type, options, callback) {
  if (typeof options === "function") [options, callback] = [undefined, options];
  expectFunction(callback, "callback");
  perform(...planPair(type, options), (error, pair) =>
    error ? callback(error) : callback(null, pair.publicKey, pair.privateKey),
  );
}
defineHidden(generateKeyPair, promisifiedNames, ["publicKey", "privateKey"]);

const generateKeyPairSync = (type, options) => perform(...planPair(type, options));

module.exports = { generateKey, generateKeyPair, generateKeyPairSync, generateKeySync };
