// https://w3c.github.io/webcrypto/#subtlecrypto-interface
"use strict";

const { codedError, illegalConstructor, invalidThis } = require("support/errors");
const { defineLazy } = require("support/tools");
const { defineInterface, internalSlot } = require("support/webidl");
const web = require("web");
const { dataError, definitionOf, invalidAccess, normalize } = require("web/crypto/algorithms");
const conversions = require("web/crypto/conversions");

const { bufferSource, cryptoKey, identifier, jsonWebKey, keyFormat, keyUsages } = conversions;

const instances = internalSlot("SubtleCrypto");
const lazy = defineLazy({}, { formats: () => require("web/crypto/formats") }); // Not for a digest.

const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"];

const labelOf = (method, index) =>
  `Failed to execute '${method}' on 'SubtleCrypto': ${ORDINALS[index]} argument`;

/** Converts the arguments that a method must have. */
function convert(subtle, method, given, converters) {
  instances.of(subtle);
  const count = converters.length;
  if (given.length < count) {
    const problem = `${count} argument${count > 1 ? "s" : ""} required, but only ${given.length} present.`;
    throw codedError(
      TypeError,
      "ERR_MISSING_ARGS",
      `Failed to execute '${method}' on 'SubtleCrypto': ${problem}`,
    );
  }
  return converters.map((converter, index) => converter(given[index], labelOf(method, index)));
}

function expectUsable(key, params, usage, message) {
  if (key.algorithm.name === params.name && key.usages.includes(usage)) return;
  throw invalidAccess(message ?? "The requested operation is not valid for the provided key");
}

function expectBaseKey(key, params, usage) {
  if (!key.usages.includes(usage)) throw invalidAccess(`baseKey does not have ${usage} usage`);
  expectUsable(key, params, usage, "Key algorithm mismatch");
}

/** One of encrypt, decrypt, sign and verify. */
function useKey(operation, algorithm, key, ...inputs) {
  const params = normalize(algorithm, operation);
  const isSigning = operation === "sign" || operation === "verify";
  expectUsable(key, params, operation, isSigning ? `Unable to use this key to ${operation}` : null);
  return definitionOf(params)[operation](params, key, ...inputs.map((take) => take()));
}

/** The bytes are to be copied only once the algorithm, which may have getters, has been read. */
function laterBytes(value, label) {
  conversions.expectBufferSource(value, label);
  return () => bufferSource(value, label);
}

const unconverted = (value) => value;

function encodeJwk(jwk, { name }) {
  const bytes = new web.TextEncoder().encode(JSON.stringify(Object.setPrototypeOf(jwk, null)));
  if (name !== "AES-KW") return bytes;
  const padded = new Uint8Array(8 * Math.ceil(bytes.length / 8)).fill(0x20); // It takes whole blocks.
  padded.set(bytes);
  return padded;
}

function decodeJwk(bytes) {
  try {
    return jsonWebKey(
      JSON.parse(new web.TextDecoder("utf-8", { fatal: true }).decode(bytes)),
      "key",
    );
  } catch {
    throw dataError("Invalid wrapped JWK key");
  }
}

const KEY_AND_DATA = [identifier, cryptoKey, laterBytes];
const NEW_KEY = [identifier, Boolean, keyUsages];

class SubtleCrypto {
  constructor() {
    throw illegalConstructor();
  }

  async encrypt(...given) {
    return (await useKey("encrypt", ...convert(this, "encrypt", given, KEY_AND_DATA))).buffer;
  }

  async decrypt(...given) {
    return (await useKey("decrypt", ...convert(this, "decrypt", given, KEY_AND_DATA))).buffer;
  }

  async sign(...given) {
    return (await useKey("sign", ...convert(this, "sign", given, KEY_AND_DATA))).buffer;
  }

  async verify(...given) {
    return useKey("verify", ...convert(this, "verify", given, [...KEY_AND_DATA, laterBytes]));
  }

  async digest(...given) {
    const [algorithm, takeData] = convert(this, "digest", given, [identifier, laterBytes]);
    const params = normalize(algorithm, "digest");
    return (await definitionOf(params).digest(params, takeData())).buffer;
  }

  async generateKey(...given) {
    const [algorithm, ...purpose] = convert(this, "generateKey", given, NEW_KEY);
    return lazy.formats.generateKey(normalize(algorithm, "generateKey"), ...purpose);
  }

  async deriveKey(...given) {
    const converters = [identifier, cryptoKey, ...NEW_KEY];
    const [algorithm, baseKey, keyType, ...purpose] = convert(this, "deriveKey", given, converters);
    const params = normalize(algorithm, "deriveBits");
    const importParams = normalize(keyType, "importKey");
    const lengthParams = normalize(keyType, "getKeyLength");
    expectBaseKey(baseKey, params, "deriveKey");
    const length = definitionOf(lengthParams).getKeyLength(lengthParams);
    const bytes = await definitionOf(params).deriveBits(params, baseKey, length);
    return lazy.formats.importKey("raw", bytes, importParams, ...purpose);
  }

  async deriveBits(...given) {
    const [algorithm, baseKey] = convert(this, "deriveBits", given, [identifier, cryptoKey]);
    const length = (given[2] ?? null) === null ? null : given[2] >>> 0;
    const params = normalize(algorithm, "deriveBits");
    expectBaseKey(baseKey, params, "deriveBits");
    return (await definitionOf(params).deriveBits(params, baseKey, length)).buffer;
  }

  async importKey(...given) {
    const converters = [keyFormat, unconverted, ...NEW_KEY];
    const [format, keyData, algorithm, ...purpose] = convert(this, "importKey", given, converters);
    const params = normalize(algorithm, "importKey");
    const data = (format === "jwk" ? jsonWebKey : bufferSource)(keyData, labelOf("importKey", 1));
    return lazy.formats.importKey(format, data, params, ...purpose);
  }

  async exportKey(...given) {
    const [format, key] = convert(this, "exportKey", given, [keyFormat, cryptoKey]);
    const exported = lazy.formats.exportKey(format, key);
    return format === "jwk" ? exported : exported.buffer;
  }

  async wrapKey(...given) {
    const converters = [keyFormat, cryptoKey, cryptoKey, identifier];
    const [format, key, wrappingKey, algorithm] = convert(this, "wrapKey", given, converters);
    const params = normalize(algorithm, "wrapKey", "encrypt");
    expectUsable(wrappingKey, params, "wrapKey");
    const exported = lazy.formats.exportKey(format, key);
    const bytes = format === "jwk" ? encodeJwk(exported, params) : exported;
    return (await definitionOf(params).encrypt(params, wrappingKey, bytes)).buffer;
  }

  async unwrapKey(...given) {
    const converters = [keyFormat, laterBytes, cryptoKey, identifier, ...NEW_KEY];
    const converted = convert(this, "unwrapKey", given, converters);
    const [format, takeWrapped, unwrappingKey, algorithm, keyType, ...purpose] = converted;
    const params = normalize(algorithm, "unwrapKey", "decrypt");
    const importParams = normalize(keyType, "importKey");
    expectUsable(unwrappingKey, params, "unwrapKey");
    const bytes = await definitionOf(params).decrypt(params, unwrappingKey, takeWrapped());
    const data = format === "jwk" ? decodeJwk(bytes) : bytes;
    return lazy.formats.importKey(format, data, importParams, ...purpose);
  }

  /** https://wicg.github.io/webcrypto-modern-algos/#SubtleCrypto-method-getPublicKey */
  async getPublicKey(...given) {
    return lazy.formats.getPublicKey(
      ...convert(this, "getPublicKey", given, [cryptoKey, keyUsages]),
    );
  }

  /** https://wicg.github.io/webcrypto-modern-algos/#SubtleCrypto-method-supports */
  static supports(operation, algorithm, lengthOrAlgorithm = undefined) {
    if (this !== SubtleCrypto) throw invalidThis("SubtleCrypto constructor");
    const { supports } = require("web/crypto/supports");
    return supports(`${operation}`, identifier(algorithm), lengthOrAlgorithm);
  }
}

const LENGTHS = {
  decrypt: 3,
  deriveBits: 2,
  deriveKey: 5,
  digest: 2,
  encrypt: 3,
  exportKey: 2,
  generateKey: 3,
  getPublicKey: 2,
  importKey: 5,
  sign: 3,
  unwrapKey: 7,
  verify: 4,
  wrapKey: 4,
};
for (const [name, value] of Object.entries(LENGTHS)) {
  Object.defineProperty(SubtleCrypto.prototype[name], "length", { value });
}
defineInterface(SubtleCrypto);

module.exports = { SubtleCrypto, subtle: instances.create(SubtleCrypto, true) };
