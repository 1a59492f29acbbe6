// https://webidl.spec.whatwg.org/#js-iterable, for an interface that holds pairs.
"use strict";

const { expectFunction } = require("support/expect");
const { defineHidden } = require("support/tools");
const { internalSlot } = require("support/webidl");

/** `pairsOf(instance)` gives them as they are now, and throws for what is no instance. */
function definePairIterable(Class, pairsOf) {
  const tag = `${Class.name} Iterator`;
  const iterators = internalSlot(tag);
  const iteratorPrototype = {
    __proto__: Iterator.prototype,
    next() {
      const iterator = iterators.of(this);
      const pair = pairsOf(iterator.target)[iterator.index];
      if (pair === undefined) return { value: undefined, done: true };
      iterator.index++;
      return { value: iterator.select(pair), done: false };
    },
  };
  Object.defineProperty(iteratorPrototype, Symbol.toStringTag, { value: tag, configurable: true });

  function iterate(target, select) {
    pairsOf(target);
    return iterators.attach(Object.create(iteratorPrototype), { target, index: 0, select });
  }

  Object.assign(Class.prototype, {
    keys() {
      return iterate(this, ([key]) => key);
    },
    values() {
      return iterate(this, ([, value]) => value);
    },
    entries() {
      return iterate(this, ([key, value]) => [key, value]);
    },
    forEach(callback, thisArg = undefined) {
      expectFunction(callback, "callback");
      for (const [key, value] of iterate(this, (pair) => pair))
        callback.call(thisArg, value, key, this);
    },
  });
  defineHidden(Class.prototype, Symbol.iterator, Class.prototype.entries);
}

module.exports = { definePairIterable };
