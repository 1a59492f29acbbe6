// An emitter whose listeners run in the async context that it was made in.
"use strict";

const { AsyncResource } = require("node/async_hooks");
const EventEmitter = require("node/events");
const { expectString } = require("support/expect");

module.exports = class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  constructor(options = undefined) {
    if (typeof options === "string") options = { name: options };
    if (new.target === EventEmitterAsyncResource) expectString(options?.name, "options.name");
    super(options);
    this.#resource = new AsyncResource(options?.name || new.target.name, options);
    Object.defineProperty(this.#resource, "eventEmitter", { value: this });
  }

  emit(event, ...args) {
    return this.#resource.runInAsyncScope(super.emit, this, event, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
};
