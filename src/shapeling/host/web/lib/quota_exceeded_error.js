// QuotaExceededError. https://webidl.spec.whatwg.org/#quotaexceedederror
"use strict";

const { defineInterface, internalSlot, toDictionary } = require("support/webidl");
const { DOMException } = require("web");
const { defineClone } = require("web/bindings/cloning");

const errors = internalSlot("QuotaExceededError");

function toAmount(value, name) {
  if (value === undefined) return null;
  const amount = +value;
  if (!Number.isFinite(amount)) {
    throw new TypeError(`Cannot convert options.${name} to a double: the value is ${amount}`);
  }
  if (amount < 0) throw new RangeError(`options.${name} must not be negative`);
  return amount;
}

class QuotaExceededError extends DOMException {
  constructor(message = "", options = undefined) {
    super(message, "QuotaExceededError");
    const given = toDictionary(options, "options");
    const quota = toAmount(given.quota, "quota");
    const requested = toAmount(given.requested, "requested");
    if (requested !== null && requested < quota) {
      throw new RangeError("options.requested must not be less than options.quota");
    }
    errors.attach(this, { quota, requested });
  }

  get quota() {
    return errors.of(this).quota;
  }

  get requested() {
    return errors.of(this).requested;
  }
}

defineInterface(QuotaExceededError);
defineClone(QuotaExceededError.prototype, (error) => {
  const copy = new QuotaExceededError(error.message);
  Object.assign(errors.of(copy), errors.of(error));
  copy.stack = error.stack;
  return copy;
});

module.exports = { QuotaExceededError };
