// Public and private keys as PEM, DER or JWK. https://nodejs.org/api/crypto.html#keyobjectexportoptions
"use strict";

const { cryptoError, toBinary, toOutput } = require("node/crypto/data");
const { isBinary } = require("node/crypto/key_input");
const { invalidArgValue } = require("support/errors");
const extra = require("web/crypto/extra");
const { toJwk } = require("web/crypto/material");

const STRUCTURES = { public: ["spki", "pkcs1"], private: ["pkcs8", "pkcs1", "sec1"] };
const ONLY_KINDS = { __proto__: null, pkcs1: "rsa", sec1: "ec" };

function incompatible(encoding, problem) {
  const message = `The selected key encoding ${encoding} ${problem}.`;
  return cryptoError("INCOMPATIBLE_KEY_OPTIONS", message);
}

/** The cipher's name and the passphrase, or nothing. */
function encryptionOf({ cipher, passphrase, encoding, format, type }, name) {
  if (cipher === undefined || cipher === null) {
    if (passphrase !== undefined) throw invalidArgValue(`${name}.cipher`, cipher);
    return [];
  }
  if (typeof cipher !== "string") throw invalidArgValue(`${name}.cipher`, cipher);
  if (format === "der" && type !== "pkcs8") throw incompatible(type, "does not support encryption");
  if (!isBinary(passphrase)) throw invalidArgValue(`${name}.passphrase`, passphrase);
  const found = require("node/crypto/cipher_info").expectCipher(cipher);
  return [found.name, toBinary(passphrase, "passphrase", encoding)];
}

/** Checks the options for a key of this type and kind, and gives the function that exports one. */
function exporter(options, name, { type, kind }) {
  const { format, type: structure } = options;
  if (format === "jwk") {
    if (type === "private" && options.passphrase !== undefined) {
      throw incompatible("jwk", "does not support encryption");
    }
    return toJwk;
  }
  if (format !== "pem" && format !== "der") throw invalidArgValue(`${name}.format`, format);
  const onlyKind = typeof structure === "string" ? ONLY_KINDS[structure] : undefined;
  if (!STRUCTURES[type].includes(structure)) throw invalidArgValue(`${name}.type`, structure);
  if (onlyKind !== undefined && onlyKind !== kind) {
    throw incompatible(structure, `can only be used for ${onlyKind.toUpperCase()} keys`);
  }
  const encryption = type === "private" ? encryptionOf(options, name) : [];
  return ({ handle }) => {
    const isPem = format === "pem";
    const bytes = extra.containers.write(handle, structure, isPem, ...encryption);
    return toOutput(bytes, isPem ? "latin1" : "buffer");
  };
}

module.exports = { exporter };
