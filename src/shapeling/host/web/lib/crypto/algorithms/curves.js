// https://w3c.github.io/webcrypto/#ecdsa, #ecdh, #ed25519 and #x25519, with Ed448 and X448 from
// https://wicg.github.io/webcrypto-secure-curves/
"use strict";

const algorithms = require("web/crypto/algorithms");
const { signing } = require("web/crypto/algorithms/signing");
const {
  bufferSource,
  cryptoKey,
  dictionary,
  identifier,
  string,
} = require("web/crypto/conversions");
const extra = require("web/crypto/extra");
const { firstBits } = require("web/crypto/material");

const { NO_PARAMETERS, dataError, hashOf, invalidAccess, notSupported, operationError, perform } =
  algorithms;

const OPENSSL_CURVES = {
  __proto__: null,
  "P-256": "prime256v1",
  "P-384": "secp384r1",
  "P-521": "secp521r1",
};

function namedCurve(value) {
  const name = string(value);
  if (!(name in OPENSSL_CURVES)) throw notSupported("Unrecognized namedCurve");
  return name;
}

function ecKeys(use, accepts, operations) {
  return {
    parameters: {
      generateKey: dictionary("EcKeyGenParams", { namedCurve }),
      importKey: dictionary("EcKeyImportParams", { namedCurve }),
      ...operations,
    },
    jwk: { kty: "EC", use, crv: (params) => params.namedCurve, accepts },
    generate: (params) => perform(() => extra.keys.ecJob(params.namedCurve)),
    fromPoint: (bytes, params) => extra.keys.fromPoint(params.namedCurve, bytes),

    describe({ kind, details }, params) {
      if (kind !== "ec") throw dataError("Invalid key type");
      if (details.namedCurve !== OPENSSL_CURVES[params.namedCurve])
        throw dataError("Named curve mismatch");
      return { namedCurve: params.namedCurve };
    },
  };
}

function okpKeys(name, jwk, operations) {
  const kind = name.toLowerCase();
  return {
    parameters: { generateKey: NO_PARAMETERS, importKey: NO_PARAMETERS, ...operations },
    jwk: { kty: "OKP", crv: () => name, ...jwk },
    generate: () => perform(() => extra.keys.okpJob(kind)),
    fromPoint: (bytes) => extra.keys.fromPoint(kind, bytes),

    describe(material) {
      if (material.kind !== kind) throw dataError("Invalid key type");
      return {};
    },
  };
}

const deriveBits = dictionary("EcdhKeyDeriveParams", { public: cryptoKey });

const agreement = {
  usages: { public: [], private: ["deriveKey", "deriveBits"] },

  async deriveBits({ public: other }, own, length) {
    if (other.material.type !== "public")
      throw invalidAccess("algorithm.public must be a public key");
    if (other.algorithm.name !== own.algorithm.name) throw invalidAccess("key algorithm mismatch");
    if (other.algorithm.namedCurve !== own.algorithm.namedCurve)
      throw invalidAccess("Named curve mismatch");
    const secret = await perform(() =>
      extra.operations.agreementJob(own.material.handle, other.material.handle),
    );
    if (length > 8 * secret.length) throw operationError("derived bit length is too small");
    return length === null ? secret : firstBits(secret, length);
  },
};

const ecdsaParameters = dictionary("EcdsaParams", { hash: identifier });
const isEcdsaAlg = (alg, params) => alg === `ES${params.namedCurve.slice(2).replace("521", "512")}`;

exports.ECDSA = {
  ...ecKeys("sig", isEcdsaAlg, { sign: ecdsaParameters, verify: ecdsaParameters }),
  ...signing((params) => [hashOf(params)]),
};
exports.ECDH = { ...ecKeys("enc", undefined, { deriveBits }), ...agreement };

function emptyContext(value, label) {
  if (bufferSource(value, label).length > 0)
    throw notSupported("Non zero-length context is not supported.");
}

function eddsa(name, parameters) {
  const jwk = { use: "sig", alg: () => name, accepts: (alg) => alg === name || alg === "EdDSA" };
  return { ...okpKeys(name, jwk, { sign: parameters, verify: parameters }), ...signing(() => []) };
}

exports.Ed25519 = eddsa("Ed25519", NO_PARAMETERS);
exports.Ed448 = eddsa("Ed448", dictionary("Ed448Params", {}, { context: emptyContext }));

for (const name of ["X25519", "X448"]) {
  exports[name] = {
    ...okpKeys(name, { use: "enc" }, { deriveBits }),
    ...agreement,
  };
}
