// https://w3c.github.io/webcrypto/#cryptokey-interface
"use strict";

const { illegalConstructor } = require("support/errors");
const { defineInterface, internalSlot } = require("support/webidl");
const { defineClone } = require("web/bindings/cloning");

const cryptoKeys = internalSlot("CryptoKey"); // { material, algorithm, extractable, usages, copies }

/** What a script gets to see, and may change to no effect. */
function copiesOf({ algorithm, usages }) {
  const copy = { ...algorithm };
  if (copy.hash) copy.hash = { ...copy.hash };
  if (copy.publicExponent) copy.publicExponent = copy.publicExponent.slice();
  return { algorithm: copy, usages: [...usages] };
}

function lastingCopies(key) {
  const state = cryptoKeys.of(key);
  return (state.copies ??= copiesOf(state));
}

class CryptoKey {
  constructor() {
    throw illegalConstructor();
  }

  get type() {
    return cryptoKeys.of(this).material.type;
  }

  get extractable() {
    return cryptoKeys.of(this).extractable;
  }

  get algorithm() {
    return lastingCopies(this).algorithm;
  }

  get usages() {
    return lastingCopies(this).usages;
  }
}

function createKey({ material, algorithm, extractable, usages }) {
  return cryptoKeys.create(CryptoKey, { material, algorithm, extractable, usages, copies: null });
}

defineInterface(CryptoKey, (key) => {
  const state = cryptoKeys.of(key);
  return { type: state.material.type, extractable: state.extractable, ...copiesOf(state) };
});
defineClone(CryptoKey.prototype, (key) => createKey(cryptoKeys.of(key)));

module.exports = { CryptoKey, createKey, cryptoKeys };
