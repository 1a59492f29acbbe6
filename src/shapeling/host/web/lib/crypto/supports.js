// https://wicg.github.io/webcrypto-modern-algos/#dfn-check-support-for-an-algorithm
"use strict";

const { definitionOf, normalize } = require("web/crypto/algorithms");
const { identifier } = require("web/crypto/conversions");

const NEEDS_NO_PACKAGE = /^(SHA|HMAC|HKDF|PBKDF2)/;

function available(algorithm, ...operations) {
  const params = normalize(algorithm, ...operations);
  if (!NEEDS_NO_PACKAGE.test(params.name)) require("web/bindings/crypto/extra").expectPackage();
  return params;
}

/** Exporting takes no parameters, so the name is all that is looked at. */
function keysOf(algorithm) {
  const name = typeof algorithm === "string" ? algorithm : algorithm.name;
  return definitionOf(available({ name, hash: "SHA-256", namedCurve: "P-256" }, "importKey"));
}

function canDerive(algorithm, length) {
  const params = available(algorithm, "deriveBits");
  if (params.public !== undefined) return params.public.algorithm.name === params.name;
  return typeof length === "number" && length % 8 === 0 && params.iterations !== 0;
}

function keyLength(algorithm) {
  const params = available(algorithm, "getKeyLength");
  return definitionOf(params).getKeyLength(params);
}

/** It may throw for no. `other` is a length, or the algorithm of a second key. */
function check(operation, algorithm, other) {
  switch (operation) {
    case "deriveBits":
      return canDerive(algorithm, other);
    case "deriveKey":
      return canDerive(algorithm, keyLength(identifier(other)));
    case "exportKey":
      return keysOf(algorithm).jwk;
    case "generateKey": {
      const params = available(algorithm, operation);
      const { usages, generate } = definitionOf(params);
      return usages.private ?? generate(params);
    }
    case "getPublicKey":
      return keysOf(algorithm).usages.private;
    case "unwrapKey":
      return available(algorithm, operation, "decrypt") && check("importKey", identifier(other));
    case "wrapKey":
      return available(algorithm, operation, "encrypt") && check("exportKey", identifier(other));
    default:
      return (
        /^(decrypt|digest|encrypt|importKey|sign|verify)$/.test(operation) &&
        available(algorithm, operation)
      );
  }
}

function supports(operation, algorithm, other) {
  try {
    return Boolean(check(operation, algorithm, other));
  } catch {
    return false;
  }
}

module.exports = { supports };
