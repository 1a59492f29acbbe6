// The ciphers that there are. https://nodejs.org/api/crypto.html#cryptogetcipherinfonameornid-options
"use strict";

const { cryptoError } = require("node/crypto/data");
const { invalidArgType } = require("support/errors");
const { expectInt32, expectObject } = require("support/expect");

const ciphers = new Map(); // By each of their names, in lower case.
const listedNames = [];

/** `engine` is its name for web/bindings/crypto/ciphers. The first of `names` is the usual one. */
function define(names, engine, mode, nid, sizes) {
  const [keyLength, ivLength, blockSize] = sizes;
  const name = names[0].toLowerCase();
  const cipher = { name, engine, mode, nid, keyLength, ivLength, blockSize };
  for (const each of names) ciphers.set(each.toLowerCase(), cipher);
  listedNames.push(...names);
}

for (const [index, bits] of [128, 192, 256].entries()) {
  const [aes, id, key] = [`aes-${bits}`, `id-aes${bits}`, bits / 8];
  define([`${aes}-ecb`], "aes-ecb", "ecb", 418 + 4 * index, [key, 0, 16]);
  define([`${aes}-cbc`, `aes${bits}`], "aes-cbc", "cbc", 419 + 4 * index, [key, 16, 16]);
  define([`${aes}-ofb`], "aes-ofb", "ofb", 420 + 4 * index, [key, 16, 1]);
  define([`${aes}-cfb`], "aes-cfb", "cfb", 421 + 4 * index, [key, 16, 1]);
  define([`${aes}-cfb8`], "aes-cfb8", "cfb", 653 + index, [key, 16, 1]);
  define([`${aes}-ctr`], "aes-ctr", "ctr", 904 + index, [key, 16, 1]);
  define([`${aes}-ocb`], "aes-ocb", "ocb", 958 + index, [key, 12, 16]);
  define([`${id}-GCM`, `${aes}-gcm`], "aes-gcm", "gcm", 895 + 3 * index, [key, 12, 1]);
  define([`${id}-CCM`, `${aes}-ccm`], "aes-ccm", "ccm", 896 + 3 * index, [key, 12, 1]);
  define([`${id}-wrap`, `aes${bits}-wrap`], "aes-wrap", "wrap", 788 + index, [key, 8, 8]);
  define([`${id}-wrap-pad`], "aes-wrap", "wrap", 897 + 3 * index, [key, 4, 8]);
}
define(["chacha20"], "chacha20", "stream", 1019, [32, 16]);
define(["chacha20-poly1305"], "chacha20-poly1305", "stream", 1018, [32, 12]);
define(["des-ede", "des-ede-ecb"], "des-ecb", "ecb", 32, [16, 0, 8]);
define(["des-ede-cbc"], "des-cbc", "cbc", 43, [16, 8, 8]);
define(["des-ede-cfb"], "des-cfb", "cfb", 60, [16, 8, 1]);
define(["des-ede-ofb"], "des-ofb", "ofb", 62, [16, 8, 1]);
define(["des-ede3", "des-ede3-ecb"], "des-ecb", "ecb", 33, [24, 0, 8]);
define(["des-ede3-cbc", "des3"], "des-cbc", "cbc", 44, [24, 8, 8]);
define(["des-ede3-cfb"], "des-cfb", "cfb", 61, [24, 8, 1]);
define(["des-ede3-cfb8"], "des-cfb8", "cfb", 659, [24, 8, 1]);
define(["des-ede3-ofb"], "des-ofb", "ofb", 63, [24, 8, 1]);

// The ciphers that authenticate, with the least and the greatest length of an IV.
const AEAD_IV_LENGTHS = {
  "aes-ccm": [7, 13],
  "aes-gcm": [1, 128],
  "aes-ocb": [1, 15],
  "chacha20-poly1305": [12, 12],
};

const authenticates = (cipher) => cipher.engine in AEAD_IV_LENGTHS;

function takesIv(cipher, length) {
  const [min, max] = AEAD_IV_LENGTHS[cipher.engine] ?? [cipher.ivLength, cipher.ivLength];
  return length >= min && length <= max;
}

function expectCipher(name) {
  const cipher = ciphers.get(name.toLowerCase());
  if (cipher === undefined) throw cryptoError("UNKNOWN_CIPHER", "Unknown cipher");
  return cipher;
}

function find(nameOrNid) {
  if (typeof nameOrNid === "string") return ciphers.get(nameOrNid.toLowerCase());
  if (typeof nameOrNid !== "number") {
    throw invalidArgType("nameOrNid", ["string", "number"], nameOrNid);
  }
  expectInt32(nameOrNid, "nameOrNid");
  return [...ciphers.values()].find(({ nid }) => nid === nameOrNid);
}

function getCipherInfo(nameOrNid, options = {}) {
  const cipher = find(nameOrNid);
  const { keyLength = cipher?.keyLength, ivLength = cipher?.ivLength } = expectObject(
    options,
    "options",
  );
  if (keyLength !== undefined) expectInt32(keyLength, "options.keyLength");
  if (ivLength !== undefined) expectInt32(ivLength, "options.ivLength");
  if (!cipher || keyLength !== cipher.keyLength || !takesIv(cipher, ivLength)) return undefined;
  const { mode, name, nid, blockSize } = cipher;
  return {
    mode,
    name,
    nid,
    ...(blockSize && { blockSize }),
    ...(ivLength && { ivLength }),
    keyLength,
  };
}

const getCiphers = () => listedNames.toSorted();

module.exports = { authenticates, expectCipher, getCipherInfo, getCiphers, takesIv };
