// What the web's interfaces share. https://webidl.spec.whatwg.org/#js-interfaces
"use strict";

const { codedError, invalidArgType, invalidThis } = require("support/errors");
const { customInspect, defineHidden } = require("support/tools");

const isObject = (value) => Object(value) === value;

/** Lets a subclass give private fields to an object that exists already. */
class Existing {
  constructor(object) {
    return object;
  }
}

/**
 * The internal state of an interface's instances. No script can reach it, and having it is what
 * makes an object an instance.
 */
function internalSlot(interfaceName) {
  return class Slot extends Existing {
    #state;

    static attach(object, state) {
      new Slot(object).#state = state;
      return object;
    }

    /** An instance that its constructor has not run for. */
    static create(Class, state) {
      return Slot.attach(Object.create(Class.prototype), state);
    }

    static has(value) {
      return typeof value === "object" && value !== null && #state in value;
    }

    /** The state of a method's `this`. */
    static of(value) {
      if (typeof value === "object" && value !== null && #state in value) return value.#state;
      throw invalidThis(interfaceName);
    }

    static ofArgument(value, name) {
      if (!Slot.has(value)) throw invalidArgType(name, interfaceName, value);
      return value.#state;
    }
  };
}

function makeEnumerable(holder, exceptions) {
  for (const key of Object.getOwnPropertyNames(holder)) {
    if (!exceptions.includes(key)) Object.defineProperty(holder, key, { enumerable: true });
  }
}

/** Gives a class the attributes of an interface. `shown(instance)` is what inspection shows. */
function defineInterface(Class, shown = undefined) {
  const { name, prototype } = Class;
  makeEnumerable(Class, ["length", "name", "prototype"]);
  makeEnumerable(prototype, ["constructor"]);
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  if (shown !== undefined) defineInspection(Class, shown);
}

function defineInspection(Class, shown) {
  defineHidden(Class.prototype, customInspect, function (depth, options, inspect) {
    if (!isObject(this)) throw invalidThis(Class.name);
    if (!(this instanceof Class)) return this;
    const name = this.constructor?.name ?? Class.name;
    if (depth < 0) return `[${name}]`;
    inspect ??= require("node/util").inspect;
    return `${name} ${inspect(shown(this), { ...options, depth })}`;
  });
}

function defineConstants(Class, constants) {
  for (const [name, value] of Object.entries(constants)) {
    for (const holder of [Class, Class.prototype]) {
      Object.defineProperty(holder, name, { value, enumerable: true });
    }
  }
}

const NO_MEMBERS = Object.freeze({ __proto__: null });

function toDictionary(value, name) {
  if (value === undefined || value === null) return NO_MEMBERS;
  if (!isObject(value)) throw invalidArgType(name, "Object", value);
  return value;
}

function toSequence(value, name, convert = (item) => item) {
  const method = isObject(value) ? value[Symbol.iterator] : undefined;
  if (typeof method !== "function") {
    throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", `${name} cannot be converted to sequence.`);
  }
  const items = [];
  for (const item of { [Symbol.iterator]: () => Reflect.apply(method, value, []) }) {
    items.push(convert(item, items.length));
  }
  return items;
}

const toUSVString = (value) => `${value}`.toWellFormed();

function domException(name, message) {
  return new (require("web").DOMException)(message, name);
}

module.exports = {
  defineConstants,
  defineInspection,
  defineInterface,
  domException,
  internalSlot,
  isObject,
  toDictionary,
  toSequence,
  toUSVString,
};
