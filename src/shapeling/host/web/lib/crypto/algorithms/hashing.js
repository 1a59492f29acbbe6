// The digests and what is built on them alone, none of which needs the package `cryptography`.
// https://w3c.github.io/webcrypto/#sha, #hmac, #hkdf and #pbkdf2
"use strict";

const hashes = require("web/bindings/crypto/hashes");
const {
  NO_PARAMETERS,
  dataError,
  hashOf,
  operationError,
  perform,
} = require("web/crypto/algorithms");
const { bufferSource, dictionary, identifier, unsignedLong } = require("web/crypto/conversions");

// In bits. That is also how long an HMAC's key is by default.
const BLOCK_SIZES = {
  "SHA-1": 512,
  "SHA-256": 512,
  "SHA-384": 1024,
  "SHA-512": 1024,
  "SHA3-256": 1088,
  "SHA3-384": 832,
  "SHA3-512": 576,
};

for (const name of Object.keys(BLOCK_SIZES)) {
  exports[name] = {
    parameters: { digest: NO_PARAMETERS },
    digest: (hash, data) =>
      perform(() => hashes.digestJob(hashes.createHash(hashOf({ hash })), data)),
  };
}

const hmacParameters = (name) => dictionary(name, { hash: identifier }, { length: unsignedLong });
const hmacKeyLength = ({ hash, length = BLOCK_SIZES[hash.name] }) => length;

function hmac(params, { algorithm, material }, data) {
  return perform(() =>
    hashes.digestJob(hashes.createHmac(hashOf(algorithm), material.bytes), data),
  );
}

exports.HMAC = {
  parameters: {
    generateKey: hmacParameters("HmacKeyGenParams"),
    importKey: hmacParameters("HmacImportParams"),
    getKeyLength: hmacParameters("HmacImportParams"),
    sign: NO_PARAMETERS,
    verify: NO_PARAMETERS,
  },
  usages: { secret: ["sign", "verify"] },
  jwk: {
    kty: "oct",
    use: "sig",
    alg: ({ hash }) => hash.name.match(/^SHA-(.*)/)?.[1].replace(/^/, "HS"),
  },

  describe({ bytes }, { hash, length = 8 * bytes.length }) {
    if (bytes.length === 0) throw dataError("Zero-length key is not supported");
    if (length === 0) throw dataError("HmacImportParams.length cannot be 0");
    if (Math.ceil(length / 8) !== bytes.length) throw dataError("Invalid key length");
    return { hash, length };
  },

  generate(params) {
    if (params.length === 0) throw operationError("HmacKeyGenParams.length cannot be 0");
    return hmacKeyLength(params);
  },

  getKeyLength(params) {
    if (params.length === 0) throw new TypeError("HmacImportParams.length cannot be 0");
    return hmacKeyLength(params);
  },

  sign: hmac,

  async verify(params, key, signature, data) {
    return hashes.areEqual(await hmac(params, key, data), signature);
  },
};

/** `plan(binding, params, bytes, size)` gives the job. */
function derivation(deriveBits, plan) {
  return {
    parameters: { importKey: NO_PARAMETERS, getKeyLength: NO_PARAMETERS, deriveBits },
    usages: { secret: ["deriveKey", "deriveBits"] },
    describe: () => ({}),
    getKeyLength: () => null,

    deriveBits(params, { material }, length) {
      if (length === null) throw operationError("length cannot be null");
      if (length % 8 !== 0) throw operationError("length must be a multiple of 8");
      if (params.iterations === 0) throw operationError("iterations cannot be zero");
      const binding = require("web/bindings/crypto/derivation");
      return perform(() => plan(binding, params, material.bytes, length / 8));
    },
  };
}

exports.HKDF = derivation(
  dictionary("HkdfParams", { hash: identifier, info: bufferSource, salt: bufferSource }),
  (binding, params, key, size) =>
    binding.hkdfJob(hashOf(params), key, params.salt, params.info, size),
);

exports.PBKDF2 = derivation(
  dictionary("Pbkdf2Params", { hash: identifier, iterations: unsignedLong, salt: bufferSource }),
  (binding, params, password, size) =>
    binding.pbkdf2Job(hashOf(params), password, params.salt, params.iterations, size),
);
