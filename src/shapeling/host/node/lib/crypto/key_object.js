// https://nodejs.org/api/crypto.html#class-keyobject
"use strict";

const { toBuffer } = require("node/crypto/data");
const { invalidArgType, invalidArgValue } = require("support/errors");
const { expectObject, expectOneOf } = require("support/expect");
const { internalSlot } = require("support/webidl");
const { defineClone } = require("web/bindings/cloning");
const { areEqual } = require("web/bindings/crypto/hashes");
const extra = require("web/crypto/extra");
const { toJwk } = require("web/crypto/material");

const keyObjects = internalSlot("KeyObject"); // As web/crypto/material describes.

class KeyObject {
  constructor(type, handle) {
    if (!Object.hasOwn(CLASSES, type)) throw invalidArgValue("type", type);
    throw invalidArgType("handle", "object", handle); // No script can have one.
  }

  static from(key) {
    return toKeyObject(require("web/crypto/key").cryptoKeys.ofArgument(key, "key").material);
  }

  get type() {
    return keyObjects.of(this).type;
  }

  equals(otherKeyObject) {
    const own = keyObjects.of(this);
    const other = keyObjects.ofArgument(otherKeyObject, "otherKeyObject");
    if (own.type !== other.type) return false;
    if (own.type === "secret") return areEqual(own.bytes, other.bytes);
    return extra.keys.areEqual(own.handle, other.handle);
  }

  toCryptoKey(algorithm, extractable, keyUsages) {
    const { adoptMaterial } = require("web/crypto/formats");
    return adoptMaterial(keyObjects.of(this), algorithm, extractable, keyUsages);
  }
}

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return keyObjects.of(this).bytes.length;
  }

  export(options = {}) {
    const { format } = expectObject(options, "options");
    expectOneOf(format, "options.format", [undefined, "buffer", "jwk"]);
    const material = keyObjects.of(this);
    return format === "jwk" ? toJwk(material) : toBuffer(material.bytes.slice());
  }
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return keyObjects.of(this).kind;
  }

  get asymmetricKeyDetails() {
    return { ...keyObjects.of(this).details };
  }

  export(options) {
    const material = keyObjects.of(this);
    const { exporter } = require("node/crypto/key_output");
    return exporter(expectObject(options, "options"), "options", material)(material);
  }
}

class PublicKeyObject extends AsymmetricKeyObject {}
class PrivateKeyObject extends AsymmetricKeyObject {}

const CLASSES = { secret: SecretKeyObject, public: PublicKeyObject, private: PrivateKeyObject };

const toKeyObject = (material) => keyObjects.create(CLASSES[material.type], material);

Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, {
  value: "KeyObject",
  configurable: true,
});
defineClone(KeyObject.prototype, (key) => toKeyObject(keyObjects.of(key)));

module.exports = { KeyObject, keyObjects, toKeyObject };
