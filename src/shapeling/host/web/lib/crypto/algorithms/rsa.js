// https://w3c.github.io/webcrypto/#rsassa-pkcs1, #rsa-pss and #rsa-oaep
"use strict";

const { expectInteger } = require("support/expect");
const { sizeOf } = require("web/bindings/crypto/hashes");
const {
  NO_PARAMETERS,
  dataError,
  hashOf,
  operationError,
  perform,
} = require("web/crypto/algorithms");
const { signing } = require("web/crypto/algorithms/signing");
const {
  bigInteger,
  bufferSource,
  dictionary,
  identifier,
  unsignedLong,
} = require("web/crypto/conversions");
const extra = require("web/crypto/extra");

// OpenSSL's numbers for the paddings.
const PKCS1 = 1;
const OAEP = 4;
const PSS = 6;

function toBytes(number) {
  const digits = number.toString(16);
  return Uint8Array.fromHex(digits.length % 2 === 0 ? digits : `0${digits}`);
}

/** `algOf(bits)` is the JSON Web Algorithm for a hash of SHA-1 or SHA-2. */
function rsaKeys(use, algOf, operations) {
  return {
    parameters: {
      generateKey: dictionary("RsaHashedKeyGenParams", {
        hash: identifier,
        modulusLength: unsignedLong,
        publicExponent: bigInteger,
      }),
      importKey: dictionary("RsaHashedImportParams", { hash: identifier }),
      ...operations,
    },
    jwk: {
      kty: "RSA",
      use,
      alg: ({ hash }) => (hash.name.startsWith("SHA-") ? algOf(hash.name.slice(4)) : undefined),
    },

    describe({ kind, details }, { hash }) {
      if (kind !== "rsa") throw dataError("Invalid key type");
      const { modulusLength, publicExponent } = details;
      return { modulusLength, publicExponent: toBytes(publicExponent), hash };
    },

    generate({ modulusLength, publicExponent }) {
      const exponent = Number(`0x0${publicExponent.toHex()}`);
      if (exponent >= 2 ** 32) {
        throw operationError("The publicExponent must be equivalent to an unsigned 32-bit value");
      }
      return perform(() => extra.keys.rsaJob(modulusLength, exponent));
    },
  };
}

exports["RSASSA-PKCS1-v1_5"] = {
  ...rsaKeys("sig", (bits) => `RS${bits}`, { sign: NO_PARAMETERS, verify: NO_PARAMETERS }),
  ...signing((params, key) => [hashOf(key.algorithm), PKCS1]),
};

const pssParameters = dictionary("RsaPssParams", { saltLength: unsignedLong });

function saltLengthOf({ saltLength }, algorithm) {
  const room = Math.ceil((algorithm.modulusLength - 1) / 8) - sizeOf(hashOf(algorithm)) - 2;
  return expectInteger(saltLength, "algorithm.saltLength", 0, room);
}

exports["RSA-PSS"] = {
  ...rsaKeys("sig", (bits) => `PS${bits}`, { sign: pssParameters, verify: pssParameters }),
  ...signing((params, key) => [hashOf(key.algorithm), PSS, saltLengthOf(params, key.algorithm)]),
};

const oaepParameters = dictionary("RsaOaepParams", {}, { label: bufferSource });
const oaepName = (bits) => (bits === "1" ? "RSA-OAEP" : `RSA-OAEP-${bits}`);

function oaep(jobName, { label }, { algorithm, material }, data) {
  return perform(() =>
    extra.operations[jobName](material.handle, data, OAEP, hashOf(algorithm), label),
  );
}

exports["RSA-OAEP"] = {
  ...rsaKeys("enc", oaepName, { encrypt: oaepParameters, decrypt: oaepParameters }),
  usages: { public: ["encrypt", "wrapKey"], private: ["decrypt", "unwrapKey"] },
  encrypt: (...given) => oaep("publicEncryptJob", ...given),
  decrypt: (...given) => oaep("privateDecryptJob", ...given),
};
