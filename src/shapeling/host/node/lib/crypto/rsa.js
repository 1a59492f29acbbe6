// https://nodejs.org/api/crypto.html#cryptopublicencryptkey-buffer, and the three like it.
"use strict";

const { RSA_PKCS1_OAEP_PADDING, RSA_PKCS1_PADDING } = require("node/crypto/constants");
const { perform, toBinary, toBuffer } = require("node/crypto/data");
const { toPrivate, toPublic } = require("node/crypto/key_input");
const { codedError } = require("support/errors");
const { expectString } = require("support/expect");
const { usualName } = require("web/bindings/crypto/hashes");
const extra = require("web/crypto/extra");

function apply(jobName, material, options, buffer, defaultPadding) {
  const { padding, oaepHash = "sha1", oaepLabel, encoding } = options;
  const hash = usualName(expectString(oaepHash, "key.oaepHash"));
  const label =
    oaepLabel === undefined ? undefined : toBinary(oaepLabel, "key.oaepLabel", encoding);
  const data = toBinary(buffer, "buffer", encoding);
  if (hash === undefined) {
    throw codedError(Error, "ERR_OSSL_EVP_INVALID_DIGEST", "Invalid digest used");
  }
  const job = extra.operations[jobName](
    material.handle,
    data,
    padding || defaultPadding,
    hash,
    label,
  );
  return perform(job, toBuffer);
}

module.exports = {
  privateDecrypt: (key, buffer) =>
    apply("privateDecryptJob", toPrivate(key), key, buffer, RSA_PKCS1_OAEP_PADDING),
  privateEncrypt: (key, buffer) =>
    apply("privateEncryptJob", toPrivate(key), key, buffer, RSA_PKCS1_PADDING),
  publicDecrypt: (key, buffer) =>
    apply("publicDecryptJob", toPublic(key), key, buffer, RSA_PKCS1_PADDING),
  publicEncrypt: (key, buffer) =>
    apply("publicEncryptJob", toPublic(key), key, buffer, RSA_PKCS1_OAEP_PADDING),
};
