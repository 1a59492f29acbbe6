// PBKDF2, scrypt and HKDF. https://nodejs.org/api/crypto.html#cryptopbkdf2password-salt-iterations-keylen-digest-callback
"use strict";

const { BINARY, perform, toBinary, toBuffer } = require("node/crypto/data");
const { expectDigest } = require("node/crypto/hash");
const { codedError, invalidArgType, outOfRange } = require("support/errors");
const expect = require("support/expect");
const { isBufferSource } = require("web/bindings/buffers");
const binding = require("web/bindings/crypto/derivation");

const { expectFunction, expectInt32, expectInteger, expectString, expectUint32 } = expect;

const MAX_INFO_SIZE = 1024;

function pbkdf2Job(password, salt, iterations, keylen, digest) {
  expectString(digest, "digest");
  const inputs = [toBinary(password, "password"), toBinary(salt, "salt")];
  expectInt32(iterations, "iterations", 1);
  expectInt32(keylen, "keylen", 0);
  return binding.pbkdf2Job(expectDigest(digest), ...inputs, iterations, keylen);
}

function pbkdf2(password, salt, iterations, keylen, digest, callback) {
  if (typeof digest === "function") [digest, callback] = [undefined, digest];
  const job = pbkdf2Job(password, salt, iterations, keylen, digest);
  perform(job, toBuffer, expectFunction(callback, "callback"));
}

function pbkdf2Sync(password, salt, iterations, keylen, digest) {
  return perform(pbkdf2Job(password, salt, iterations, keylen, digest), toBuffer);
}

/** An option of scrypt that has two names. 0 stands for the default. */
function costOption(options, short, long) {
  const given = [short, long].filter((name) => options[name] !== undefined);
  if (given.length === 2) {
    const message = `Option "${short}" cannot be used in combination with option "${long}"`;
    throw codedError(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", message);
  }
  return given.length === 0 ? 0 : expectUint32(options[given[0]], given[0]);
}

function scryptJob(password, salt, keylen, options) {
  const inputs = [toBinary(password, "password"), toBinary(salt, "salt")];
  expectInt32(keylen, "keylen", 0);
  options ??= {};
  const costs = [
    costOption(options, "N", "cost") || 16384,
    costOption(options, "r", "blockSize") || 8,
    costOption(options, "p", "parallelization") || 1,
  ];
  const { maxmem = 0 } = options;
  return binding.scryptJob(
    ...inputs,
    keylen,
    costs,
    expectInteger(maxmem, "maxmem", 0) || 32 << 20,
  );
}

function scrypt(password, salt, keylen, options, callback = undefined) {
  if (callback === undefined) [options, callback] = [undefined, options];
  const job = scryptJob(password, salt, keylen, options);
  perform(job, toBuffer, expectFunction(callback, "callback"));
}

function scryptSync(password, salt, keylen, options = undefined) {
  return perform(scryptJob(password, salt, keylen, options), toBuffer);
}

function hkdfJob(digest, ikm, salt, info, length) {
  expectString(digest, "digest");
  const { keyObjects } = require("node/crypto/key_object");
  if (typeof ikm !== "string" && !isBufferSource(ikm) && !keyObjects.has(ikm)) {
    throw invalidArgType("ikm", ["SecretKeyObject", ...BINARY], ikm);
  }
  const key = require("node/crypto/key_input").toSecret(ikm);
  salt = toBinary(salt, "salt");
  info = toBinary(info, "info");
  expectInteger(length, "length", 0, require("node/buffer").kMaxLength);
  if (info.byteLength > MAX_INFO_SIZE) {
    throw outOfRange("info", `must not contain more than ${MAX_INFO_SIZE} bytes`, info.byteLength);
  }
  return binding.hkdfJob(expectDigest(digest), key, salt, info, length);
}

const toArrayBuffer = (bytes) => bytes.buffer;

function hkdf(digest, ikm, salt, info, length, callback) {
  const job = hkdfJob(digest, ikm, salt, info, length);
  perform(job, toArrayBuffer, expectFunction(callback, "callback"));
}

function hkdfSync(digest, ikm, salt, info, length) {
  return perform(hkdfJob(digest, ikm, salt, info, length), toArrayBuffer);
}

module.exports = { hkdf, hkdfSync, pbkdf2, pbkdf2Sync, scrypt, scryptSync };
