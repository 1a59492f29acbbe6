// The bindings that need the Python package `cryptography`. Without it, to read one throws.
"use strict";

const { defineLazy } = require("support/tools");

const loader = (name) => () => {
  require("web/bindings/crypto/extra").expectPackage();
  return require(`web/bindings/crypto/${name}`);
};

defineLazy(exports, {
  certificates: loader("certificates"),
  ciphers: loader("ciphers"),
  containers: loader("containers"),
  jwk: loader("jwk"),
  keys: loader("keys"),
  operations: loader("operations"),
});
