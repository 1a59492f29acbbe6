// https://w3c.github.io/webcrypto/#algorithm-normalization
//
// Each file in algorithms/ exports definitions by name. A definition has:
//
//   parameters   For each operation that it supports, the converter of its parameters
//   usages       For each type of key that it has, what such a key may be used for
//   describe     (material, params) gives the members of the key's `algorithm`, or throws
//   generate     (params) gives the length of a secret key in bits, or a promise of a private key
//   jwk          { kty, use }, and if need be crv(params), alg(algorithm) and accepts(alg, algorithm)
//   fromPoint    (bytes, params) gives a public key, if it has a raw format for those
//   getKeyLength (params) gives the bits that `deriveKey` needs
//   encrypt...   (params, key, ...) does each operation
"use strict";

const { domException } = require("support/webidl");
const jobs = require("web/bindings/crypto/jobs");
const { dictionary, string } = require("web/crypto/conversions");

const FILES = {
  hashing: "SHA-1 SHA-256 SHA-384 SHA-512 SHA3-256 SHA3-384 SHA3-512 HMAC HKDF PBKDF2",
  symmetric: "AES-CBC AES-CTR AES-GCM AES-KW AES-OCB ChaCha20-Poly1305",
  rsa: "RSASSA-PKCS1-v1_5 RSA-PSS RSA-OAEP",
  curves: "ECDSA ECDH Ed25519 Ed448 X25519 X448",
};
const homes = new Map(); // The name and the file of each, by its name in lower case.
for (const [file, names] of Object.entries(FILES)) {
  for (const name of names.split(" ")) homes.set(name.toLowerCase(), [name, file]);
}

const LABEL = "Failed to normalize algorithm: passed algorithm";
const toAlgorithm = dictionary("Algorithm", { name: string });

const dataError = (message) => domException("DataError", message);
const invalidAccess = (message) => domException("InvalidAccessError", message);
const notSupported = (message) => domException("NotSupportedError", message);
const operationError = (message) => domException("OperationError", message);

const isUnsupported = (error) => error.code === "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM";

/** A binding's error as a DOMException. */
function translate(cause, name, message) {
  if (isUnsupported(cause)) [name, message] = ["NotSupportedError", cause.message];
  return new (require("web").DOMException)(message, { name, cause });
}

/** A promise of the result of the job that `plan` gives. */
function perform(plan) {
  return new Promise((resolve, reject) => {
    jobs.runLater((error, result) => (error ? reject(error) : resolve(result)), plan());
  }).catch((cause) => {
    throw translate(
      cause,
      "OperationError",
      "The operation failed for an operation-specific reason",
    );
  });
}

function definitionOf({ name }) {
  return require(`web/crypto/algorithms/${homes.get(name.toLowerCase())[1]}`)[name];
}

/** Its parameters, and its `name` as the spec spells that. The first operation that it has counts. */
function normalize(algorithm, ...operations) {
  if (typeof algorithm === "string") algorithm = { __proto__: null, name: algorithm };
  const given = toAlgorithm(algorithm, LABEL).name;
  const [name] = homes.get(given.replace(/[A-Z]+/g, (text) => text.toLowerCase())) ?? [];
  const parameters = name && definitionOf({ name }).parameters;
  const operation = operations.find((each) => parameters?.[each]);
  if (operation === undefined) throw notSupported("Unrecognized algorithm name");
  const params = parameters[operation](algorithm, LABEL);
  if (params.hash !== undefined) params.hash = { name: normalize(params.hash, "digest").name };
  params.name = name;
  return params;
}

/** The name of a hash for the bindings. */
const hashOf = ({ hash }) => hash.name.toLowerCase().replace("sha-", "sha");

module.exports = {
  NO_PARAMETERS: dictionary("Algorithm", {}),
  dataError,
  definitionOf,
  hashOf,
  invalidAccess,
  normalize,
  notSupported,
  operationError,
  perform,
  translate,
};
