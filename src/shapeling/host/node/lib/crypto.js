// https://nodejs.org/api/crypto.html. Each part is loaded when one of its members is first read.
"use strict";

const { withAbsent } = require("node/absent");
const { defineLazy } = require("support/tools");

const PARTS = {
  hash: "createHash createHmac getHashes hash timingSafeEqual Hash Hmac",
  random: "randomBytes randomFill randomFillSync randomInt randomUUID getRandomValues",
  derivation: "hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt scryptSync",
  key_input: "createPrivateKey createPublicKey createSecretKey",
  key_object: "KeyObject",
  generation: "generateKey generateKeySync generateKeyPair generateKeyPairSync",
  cipher: "createCipheriv createDecipheriv Cipheriv Decipheriv",
  cipher_info: "getCipherInfo getCiphers",
  signature: "createSign createVerify sign verify Sign Verify",
  rsa: "privateDecrypt privateEncrypt publicDecrypt publicEncrypt",
  agreement: "createECDH diffieHellman getCurves ECDH",
  x509: "X509Certificate",
};

const makers = {
  constants: () => require("node/crypto/constants"),
  subtle: () => require("web").crypto.subtle,
  webcrypto: () => require("web").crypto,
};
for (const [part, names] of Object.entries(PARTS)) {
  for (const name of names.split(" ")) makers[name] = () => require(`node/crypto/${part}`)[name];
}
for (const name of ["prng", "pseudoRandomBytes", "rng"]) makers[name] = makers.randomBytes;

const crypto = {
  fips: 0,
  getFips: () => 0,
  setFips(enable) {
    if (enable) throw require("support/errors").unsupported("crypto.setFips(true)");
  },
  secureHeapUsed: () => ({ total: 0, used: 0, utilization: NaN, min: 2 }),
};

module.exports = withAbsent(
  "crypto",
  defineLazy(crypto, makers),
  `argon2 argon2Sync checkPrime checkPrimeSync createDiffieHellman createDiffieHellmanGroup
   decapsulate encapsulate generatePrime generatePrimeSync getDiffieHellman setEngine
   Certificate DiffieHellman DiffieHellmanGroup`,
);
