// The Web IDL types that SubtleCrypto takes. Each converter gets a value and what to call it.
// https://webidl.spec.whatwg.org/#js-type-mapping
"use strict";

const { codedError } = require("support/errors");
const { isObject, toSequence } = require("support/webidl");
const { copyBytes, isBufferSource } = require("web/bindings/buffers");
const { cryptoKeys } = require("web/crypto/key");

const USAGES = [
  "encrypt",
  "decrypt",
  "sign",
  "verify",
  "deriveKey",
  "deriveBits",
  "wrapKey",
  "unwrapKey",
];

const wrongType = (message) => codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);

function expectBufferSource(value, label) {
  if (!isBufferSource(value)) {
    throw wrongType(`${label} is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.`);
  }
  const buffer = ArrayBuffer.isView(value) ? value.buffer : value;
  if (buffer[Symbol.toStringTag] === "SharedArrayBuffer") {
    throw wrongType(`${label} is a view on a SharedArrayBuffer, which is not allowed.`);
  }
  return value;
}

/** A copy of the bytes. */
const bufferSource = (value, label) => copyBytes(expectBufferSource(value, label));

function bigInteger(value, label) {
  if (!ArrayBuffer.isView(value) || value[Symbol.toStringTag] !== "Uint8Array") {
    throw wrongType(`${label} is not a BigInteger.`);
  }
  return bufferSource(value, label);
}

/** The key's state. */
function cryptoKey(value, label) {
  if (!cryptoKeys.has(value)) throw wrongType(`${label} is not of type CryptoKey.`);
  return cryptoKeys.of(value);
}

const string = (value) => `${value}`;
const identifier = (value) => (isObject(value) ? value : `${value}`);

/** With [EnforceRange]. */
const unsigned = (bits) => (value, label) => {
  const number = Math.trunc(+value) + 0;
  if (!Number.isFinite(number)) throw wrongType(`${label} is not a finite number.`);
  if (number < 0 || number >= 2 ** bits) {
    const message = `${label} is outside the expected range of 0 to ${2 ** bits - 1}.`;
    throw codedError(TypeError, "ERR_OUT_OF_RANGE", message);
  }
  return number;
};

const enumeration = (name, choices) => (value, label) => {
  const text = `${value}`;
  if (choices.includes(text)) return text;
  const message = `${label} '${text}' is not a valid enum value of type ${name}.`;
  throw codedError(TypeError, "ERR_INVALID_ARG_VALUE", message);
};

const sequenceOf = (convert) => (value, label) =>
  toSequence(value, label, (item, index) => convert(item, `${label}[${index}]`));

/** Each usage once, in the usual order. */
function keyUsages(value, label) {
  const given = sequenceOf(enumeration("KeyUsage", USAGES))(value, label);
  return USAGES.filter((usage) => given.includes(usage));
}

/** `required` and `optional` have a converter for each member. */
function dictionary(name, required, optional = {}) {
  const converters = { ...required, ...optional };
  return (value, label) => {
    if (value !== undefined && value !== null && !isObject(value)) {
      throw wrongType(`${label} cannot be converted to a dictionary`);
    }
    const members = { __proto__: null };
    for (const key of Object.keys(converters).sort()) {
      const given = value?.[key];
      if (given !== undefined) members[key] = converters[key](given, `${label}'s ${key}`);
      else if (Object.hasOwn(required, key)) {
        const message = `${label} cannot be converted to '${name}' because '${key}' is required in '${name}'.`;
        throw codedError(TypeError, "ERR_MISSING_OPTION", message);
      }
    }
    return members;
  };
}

const JWK_STRINGS = "alg crv d dp dq e k kty n p q qi use x y".split(" ");

module.exports = {
  bigInteger,
  bufferSource,
  cryptoKey,
  dictionary,
  expectBufferSource,
  identifier,
  jsonWebKey: dictionary(
    "JsonWebKey",
    {},
    {
      ...Object.fromEntries(JWK_STRINGS.map((name) => [name, string])),
      ext: Boolean,
      key_ops: sequenceOf(string),
    },
  ),
  keyFormat: enumeration("KeyFormat", ["raw", "raw-public", "raw-secret", "spki", "pkcs8", "jwk"]),
  keyUsages,
  octet: unsigned(8),
  string,
  unsignedLong: unsigned(32),
  unsignedShort: unsigned(16),
};
