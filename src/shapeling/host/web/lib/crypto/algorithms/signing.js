// What the algorithms of signatures by public keys have in common.
"use strict";

const { perform } = require("web/crypto/algorithms");
const extra = require("web/crypto/extra");

/** `settings(params, key)` gives the name of the hash, and for RSA its padding and salt length. */
function signing(settings) {
  function schemeOf(params, key) {
    const [hash, padding, saltLength] = settings(params, key);
    return extra.operations.scheme(key.material.handle, hash, padding, saltLength, true);
  }
  return {
    usages: { public: ["verify"], private: ["sign"] },
    sign: (params, key, data) =>
      perform(() => extra.operations.signJob(schemeOf(params, key), data, false)),
    verify: (params, key, signature, data) =>
      perform(() => extra.operations.verifyJob(schemeOf(params, key), data, false, signature)),
  };
}

module.exports = { signing };
