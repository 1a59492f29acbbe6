// How a CryptoKey comes to be, and how it is exported, for any algorithm.
// https://w3c.github.io/webcrypto/#SubtleCrypto-method-importKey
"use strict";

const { domException } = require("support/webidl");
const algorithms = require("web/crypto/algorithms");
const { identifier, keyUsages } = require("web/crypto/conversions");
const extra = require("web/crypto/extra");
const { createKey } = require("web/crypto/key");
const { JWK_MEMBERS, firstBits, fromJwk, publicOf, toJwk } = require("web/crypto/material");

const { dataError, definitionOf, invalidAccess, normalize, notSupported, perform, translate } =
  algorithms;

const syntaxError = (message) => domException("SyntaxError", message);

function expectUsages(usages, allowed, { name }) {
  if (!usages.every((usage) => allowed.includes(usage))) {
    throw syntaxError(`Unsupported key usage for ${name === "HMAC" ? "" : "a "}${name} key`);
  }
}

function expectSomeUsage(usages, occasion) {
  if (usages.length === 0) throw syntaxError(`Usages cannot be empty when ${occasion}.`);
}

function algorithmOf(material, params) {
  return { name: params.name, ...definitionOf(params).describe(material, params) };
}

async function generateKey(params, extractable, usages) {
  const { generate, usages: allowed } = definitionOf(params);
  expectUsages(usages, Object.values(allowed).flat(), params);
  const usagesOf = (type) => usages.filter((usage) => allowed[type].includes(usage));
  const made = await generate(params);
  expectSomeUsage(usagesOf(allowed.secret ? "secret" : "private"), "creating a key");
  const keyOf = (material) =>
    createKey({
      material,
      algorithm: algorithmOf(material, params),
      extractable: extractable || material.type === "public",
      usages: usagesOf(material.type),
    });
  if (!allowed.secret) return { publicKey: keyOf(publicOf(made)), privateKey: keyOf(made) };
  const bytes = await perform(() =>
    require("web/bindings/crypto/entropy").bytesJob(Math.ceil(made / 8)),
  );
  return keyOf({ type: "secret", bytes: firstBits(bytes, made) });
}

/** The type of key that a format other than JWK holds, if the algorithm has that format. */
function typeIn(format, { usages, fromPoint }) {
  if (usages.secret) return format === "raw" || format === "raw-secret" ? "secret" : undefined;
  if (format === "raw" || format === "raw-public") return fromPoint && "public";
  return { spki: "public", pkcs8: "private" }[format];
}

function typeOfJwk(jwk, definition) {
  if (definition.jwk === undefined) return undefined;
  if (definition.usages.secret) return "secret";
  return jwk.d === undefined ? "public" : "private";
}

function checkJwk(jwk, params, extractable, usages) {
  const { kty, use, crv } = definitionOf(params).jwk;
  if (jwk.kty === undefined) throw dataError("Invalid keyData");
  if (jwk.kty !== kty) throw dataError('Invalid JWK "kty" Parameter');
  if (crv !== undefined && jwk.crv !== crv(params)) {
    const problem =
      kty === "EC"
        ? "does not match the requested algorithm"
        : "Parameter and algorithm name mismatch";
    throw dataError(`JWK "crv" ${problem}`);
  }
  if (usages.length > 0 && (jwk.use ?? use) !== use) throw dataError('Invalid JWK "use" Parameter');
  const { key_ops: operations = usages } = jwk;
  if (new Set(operations).size < operations.length) throw dataError("Duplicate key operation");
  if (!usages.every((usage) => operations.includes(usage))) {
    throw dataError("Key operations and usage mismatch");
  }
  if (jwk.ext === false && extractable)
    throw dataError('JWK "ext" Parameter and extractable mismatch');
}

function checkAlg({ alg }, algorithm) {
  const { alg: algOf, accepts } = definitionOf(algorithm).jwk;
  const expected = algOf?.(algorithm); // There is none for SHA-3, or for key agreement.
  if (alg === undefined || (accepts ? accepts(alg, algorithm) : alg === (expected ?? alg))) return;
  throw dataError('JWK "alg" does not match the requested algorithm');
}

function readJwk(jwk, type) {
  if (type === "secret") {
    const text = jwk.k.replaceAll("+", "-").replaceAll("/", "_");
    return { type, bytes: Uint8Array.fromBase64(text, { alphabet: "base64url" }) };
  }
  if (JWK_MEMBERS[jwk.kty][type].some((name) => jwk[name] === undefined)) return undefined;
  const material = fromJwk(jwk, type);
  const isMismatch = jwk.kty === "OKP" && toJwk(material).x !== jwk.x.replace(/=+$/, "");
  return isMismatch ? undefined : material;
}

/** It may throw, or give undefined, for bad data. */
function read(format, data, type, params) {
  if (format === "jwk") return readJwk(data, type);
  if (type === "secret") return { type, bytes: data };
  if (format.startsWith("raw")) return definitionOf(params).fromPoint(data, params);
  return extra.containers.readDer(data, format, type === "private");
}

function checkPurpose(type, params, extractable, usages) {
  const definition = definitionOf(params);
  // A password, or the like, is of no format but the raw one.
  if (extractable && !definition.jwk) throw syntaxError(`${params.name} keys are not extractable`);
  expectUsages(usages, definition.usages[type], params);
}

function finishImport(material, algorithm, extractable, usages) {
  if (material.type !== "public") expectSomeUsage(usages, `importing a ${material.type} key`);
  return createKey({ material, algorithm, extractable, usages });
}

/** `data` is a JsonWebKey, or else bytes that are the key's to keep. */
function importKey(format, data, params, extractable, usages) {
  const definition = definitionOf(params);
  const type = format === "jwk" ? typeOfJwk(data, definition) : typeIn(format, definition);
  if (type === undefined)
    throw notSupported(`Unable to import ${params.name} using ${format} format`);
  checkPurpose(type, params, extractable, usages);
  if (format === "jwk") checkJwk(data, params, extractable, usages);
  let material;
  try {
    material = read(format, data, type, params);
  } catch (cause) {
    throw translate(cause, "DataError", "Invalid keyData");
  }
  if (material === undefined) throw dataError("Invalid keyData");
  const algorithm = algorithmOf(material, params);
  if (format === "jwk") checkAlg(data, algorithm);
  return finishImport(material, algorithm, extractable, usages);
}

/** For Node's `keyObject.toCryptoKey`. */
function adoptMaterial(material, algorithm, extractable, usages) {
  const params = normalize(identifier(algorithm), "importKey");
  usages = keyUsages(usages, "keyUsages");
  if (!(material.type in definitionOf(params).usages))
    throw notSupported("Unrecognized algorithm name");
  checkPurpose(material.type, params, extractable, usages);
  return finishImport(material, algorithmOf(material, params), Boolean(extractable), usages);
}

/** A JsonWebKey, or bytes. */
function exportKey(format, { material, algorithm, extractable, usages }) {
  const definition = definitionOf(algorithm);
  if (!definition.jwk) throw notSupported(`${algorithm.name} key export is not supported`);
  if (!extractable) throw invalidAccess("key is not extractable");
  if (format === "jwk") {
    const alg = definition.jwk.alg?.(algorithm);
    return { key_ops: [...usages], ext: true, ...(alg && { alg }), ...toJwk(material) };
  }
  const type = typeIn(format, definition);
  if (type !== material.type) {
    const refusal = type === undefined ? notSupported : invalidAccess;
    throw refusal(`Unable to export ${algorithm.name} ${material.type} key using ${format} format`);
  }
  if (type === "secret") return material.bytes.slice();
  if (format.startsWith("raw")) return extra.keys.toPoint(material.handle, false);
  return extra.containers.write(material.handle, format, false);
}

function getPublicKey({ material, algorithm }, usages) {
  if (material.type !== "private") {
    throw (material.type === "secret" ? notSupported : invalidAccess)("key must be a private key");
  }
  expectUsages(usages, definitionOf(algorithm).usages.public, algorithm);
  return createKey({ material: publicOf(material), algorithm, extractable: true, usages });
}

module.exports = { adoptMaterial, exportKey, generateKey, getPublicKey, importKey };
