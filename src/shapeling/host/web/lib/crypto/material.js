// What a CryptoKey and a KeyObject both hold, and never change. It is one of:
//
//   { type: "secret", bytes }
//   { type: "public" | "private", kind, details, handle }, as web/bindings/crypto/keys gives it
"use strict";

const { copyBytes } = require("web/bindings/buffers");

const secretOf = (source) => ({ type: "secret", bytes: copyBytes(source) });

/** The first `length` bits, in whole bytes. */
function firstBits(bytes, length) {
  const kept = bytes.slice(0, Math.ceil(length / 8));
  if (length % 8 !== 0) kept[kept.length - 1] &= 0xff00 >> (length % 8);
  return kept;
}

function publicOf(material) {
  if (material.type === "public") return material;
  return require("web/crypto/extra").keys.publicOf(material.handle);
}

function toJwk(material) {
  if (material.type !== "secret") return require("web/crypto/extra").jwk.write(material.handle);
  return { kty: "oct", k: material.bytes.toBase64({ alphabet: "base64url", omitPadding: true }) };
}

/** The members that a JSON Web Key must have for a public key, and for a private one too. */
const JWK_MEMBERS = {
  __proto__: null,
  EC: { public: ["crv", "x", "y"], private: ["crv", "x", "y", "d"] },
  OKP: { public: ["crv", "x"], private: ["crv", "x", "d"] },
  RSA: { public: ["n", "e"], private: ["n", "e", "d", "p", "q", "dp", "dq", "qi"] },
};

/** A public or a private key. The caller has checked that its members are there. */
function fromJwk(jwk, type) {
  const values = JWK_MEMBERS[jwk.kty][type].map((name) => jwk[name]);
  return require("web/crypto/extra").jwk.read(jwk.kty, values);
}

module.exports = { JWK_MEMBERS, firstBits, fromJwk, publicOf, secretOf, toJwk };
