// The many ways to give a key. https://nodejs.org/api/crypto.html#cryptocreateprivatekeykey
"use strict";

const { BINARY, VIEWS, cryptoError, toBinary } = require("node/crypto/data");
const { invalidArgType, invalidArgValue } = require("support/errors");
const { expectObject, expectOneOf, expectString } = require("support/expect");
const { defineLazy } = require("support/tools");
const { isBufferSource } = require("web/bindings/buffers");

// An HMAC whose key is a string needs none of these.
const lazy = defineLazy(
  {},
  {
    cryptoKeys: () => require("web/crypto/key").cryptoKeys,
    extra: () => require("web/crypto/extra"),
    material: () => require("web/crypto/material"),
    objects: () => require("node/crypto/key_object"),
  },
);

const KEYS = [...BINARY, "KeyObject", "CryptoKey"];
const JWK_CURVES = {
  EC: ["P-256", "secp256k1", "P-384", "P-521"],
  OKP: ["Ed25519", "Ed448", "X25519", "X448"],
};

const isBinary = (value) => typeof value === "string" || isBufferSource(value);

/** That of a KeyObject or a CryptoKey. */
function materialOf(key) {
  if (key?.[Symbol.toStringTag] === "CryptoKey") return lazy.cryptoKeys.of(key).material;
  const { keyObjects } = lazy.objects;
  return keyObjects.has(key) ? keyObjects.of(key) : undefined;
}

function expectType(material, type, expected = type) {
  if (material.type === type) return material;
  const message = `Invalid key object type ${material.type}, expected ${expected}.`;
  throw cryptoError("INVALID_KEY_OBJECT_TYPE", message, TypeError);
}

/** The bytes of a secret key. */
function toSecret(key, encoding = undefined) {
  if (isBinary(key)) return toBinary(key, "key", encoding);
  const material = materialOf(key);
  if (material === undefined) throw invalidArgType("key", KEYS, key);
  return expectType(material, "secret").bytes;
}

function readJwk(jwk, type) {
  const kty = expectOneOf(expectObject(jwk, "key.key").kty, "key.kty", ["RSA", "EC", "OKP"]);
  const members = { kty };
  for (const name of lazy.material.JWK_MEMBERS[kty][type]) {
    members[name] = expectString(jwk[name], `key.${name}`);
    if (name === "crv") expectOneOf(members.crv, "key.crv", JWK_CURVES[kty]);
  }
  return lazy.material.fromJwk(members, type);
}

function readEncoded({ key, format = "pem", type: structure, encoding, passphrase }, type) {
  if (format !== "pem" && format !== "der") throw invalidArgValue("options.format", format);
  const structures = ["pkcs1", "pkcs8", "sec1", ...(type === "public" ? ["spki"] : [])];
  if ((format === "der" || structure !== undefined) && !structures.includes(structure)) {
    throw invalidArgValue("options.type", structure);
  }
  if (passphrase !== undefined && passphrase !== null) {
    if (!isBinary(passphrase)) throw invalidArgValue("options.passphrase", passphrase);
    passphrase = toBinary(passphrase, "key.passphrase", encoding);
  }
  const data = toBinary(key, "key", encoding);
  const { containers } = lazy.extra;
  if (format === "pem") return containers.readPem(data, type === "private", passphrase);
  return containers.readDer(data, structure, type === "private", passphrase);
}

function read(input, type) {
  if (isBinary(input)) return readEncoded({ key: input }, type);
  if (typeof input !== "object" || input === null) throw invalidArgType("key", KEYS, input);
  const material = materialOf(input) ?? materialOf(input.key);
  if (material !== undefined) return material;
  const { key, format } = input;
  if (format === "jwk") return readJwk(key, type);
  if (!isBinary(key)) throw invalidArgType("key.key", KEYS, key);
  return readEncoded(input, type);
}

const toPrivate = (input) => expectType(read(input, "private"), "private");

/** A private key stands for its public one. */
function toPublic(input) {
  const material = read(input, "public");
  if (material.type === "public") return material;
  return lazy.material.publicOf(expectType(material, "private", "private or public"));
}

function createPrivateKey(key) {
  if (materialOf(key) ?? materialOf(key?.key)) throw invalidArgType("key", BINARY, key);
  return lazy.objects.toKeyObject(toPrivate(key));
}

function createPublicKey(key) {
  const material = materialOf(key) ?? materialOf(key?.key);
  if (material !== undefined) expectType(material, "private");
  return lazy.objects.toKeyObject(toPublic(key));
}

function createSecretKey(key, encoding) {
  if (!isBinary(key)) throw invalidArgType("key", ["ArrayBuffer", ...VIEWS], key);
  return lazy.objects.toKeyObject(lazy.material.secretOf(toBinary(key, "key", encoding)));
}

module.exports = {
  createPrivateKey,
  createPublicKey,
  createSecretKey,
  expectType,
  isBinary,
  toPrivate,
  toPublic,
  toSecret,
};
