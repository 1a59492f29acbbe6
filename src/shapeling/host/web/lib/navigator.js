// `navigator`. https://nodejs.org/api/globals.html#navigator
"use strict";

const { illegalConstructor } = require("support/errors");
const { defineInterface, internalSlot } = require("support/webidl");
const system = require("web/bindings/navigator");

const navigators = internalSlot("Navigator");

class Navigator {
  constructor() {
    throw illegalConstructor();
  }

  get hardwareConcurrency() {
    return navigators.of(this).hardwareConcurrency;
  }

  get language() {
    return navigators.of(this).languages[0];
  }

  get languages() {
    return navigators.of(this).languages;
  }

  get userAgent() {
    return navigators.of(this).userAgent;
  }

  get platform() {
    return navigators.of(this).platform;
  }
}

defineInterface(Navigator);

const navigator = navigators.create(Navigator, {
  hardwareConcurrency: system.coreCount(),
  languages: Object.freeze([system.locale()]), // The context's, whatever the machine's is.
  platform: system.platform(),
  userAgent: `Shapeling/${system.version}`,
});

module.exports = { Navigator, navigator };
