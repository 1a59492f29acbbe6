// https://fetch.spec.whatwg.org/#headers-class
"use strict";

const { definePairIterable } = require("support/iterables");
const { defineInterface, internalSlot, isObject, toSequence } = require("support/webidl");

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

const lists = internalSlot("Headers");

/** The fields by their names in lower case, each with the name as it was first given. */
class HeaderList {
  fields = new Map();
  isImmutable = false;
  #sorted = null;

  constructor(entries = []) {
    for (const [name, value] of entries) this.append(name, value);
  }

  has(name) {
    return this.fields.has(name.toLowerCase());
  }

  get(name) {
    const key = name.toLowerCase();
    return this.fields.get(key)?.values.join(key === "cookie" ? "; " : ", ") ?? null;
  }

  append(name, value) {
    const field = this.fields.get(name.toLowerCase());
    if (field === undefined) this.set(name, value);
    else field.values.push(value);
    this.#sorted = null;
  }

  set(name, value) {
    this.fields.set(name.toLowerCase(), { name, values: [value] });
    this.#sorted = null;
  }

  delete(name) {
    this.fields.delete(name.toLowerCase());
    this.#sorted = null;
  }

  /** Each name has one entry, except that cookies to set cannot be joined. */
  entries() {
    return [...this.fields].flatMap(([key, { name, values }]) =>
      key === "set-cookie" ? values.map((value) => [name, value]) : [[name, this.get(key)]],
    );
  }

  sorted() {
    return (this.#sorted ??= this.entries()
      .map(([name, value]) => [name.toLowerCase(), value])
      .sort(([one], [other]) => (one < other ? -1 : Number(one > other))));
  }

  copy() {
    return Object.assign(new HeaderList(this.entries()), { isImmutable: this.isImmutable });
  }
}

function toByteString(value) {
  const text = `${value}`;
  const index = text.search(/[\u0100-\uffff]/);
  if (index < 0) return text;
  throw new TypeError(
    `Cannot convert argument to a ByteString because the character at index ${index} has a value of ${text.charCodeAt(index)} which is greater than 255.`,
  );
}

function toName(given, method) {
  const name = toByteString(given);
  if (TOKEN.test(name)) return name;
  throw new TypeError(`Headers.${method}: "${name}" is an invalid header name.`);
}

function toValue(given, method) {
  const value = toByteString(given).replace(/^[\t\n\r ]+|(?<![\t\n\r ])[\t\n\r ]+$/g, "");
  if (!/[\0\n\r]/.test(value)) return value;
  throw new TypeError(`Headers.${method}: "${value}" is an invalid header value.`);
}

/** The list of a method's `this`, if the method has its arguments. */
function receive(headers, method, args, count, isChange = false) {
  const list = lists.of(headers);
  if (args.length < count) {
    throw new TypeError(
      `Headers.${method}: ${count} argument${count > 1 ? "s" : ""} required, but only ${args.length} found.`,
    );
  }
  if (isChange && list.isImmutable) throw new TypeError("immutable");
  return list;
}

/** From Headers, pairs, or an object of names and values. */
function toHeaderList(init = []) {
  if (!isObject(init))
    throw new TypeError("Headers constructor: init must be a sequence or a record.");
  if (lists.has(init)) return new HeaderList(lists.of(init).entries());
  const pairs =
    init[Symbol.iterator] == null
      ? Object.entries(init)
      : toSequence(init, "init", (pair) => toSequence(pair, "A header"));
  return new HeaderList(
    pairs.map((pair) => {
      if (pair.length === 2) return [toName(pair[0], "append"), toValue(pair[1], "append")];
      throw new TypeError(
        `Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`,
      );
    }),
  );
}

class Headers {
  constructor(init = undefined) {
    lists.attach(this, toHeaderList(init));
  }

  append(name, value) {
    receive(this, "append", arguments, 2, true).append(
      toName(name, "append"),
      toValue(value, "append"),
    );
  }

  delete(name) {
    receive(this, "delete", arguments, 1, true).delete(toName(name, "delete"));
  }

  get(name) {
    return receive(this, "get", arguments, 1).get(toName(name, "get"));
  }

  getSetCookie() {
    return [...(lists.of(this).fields.get("set-cookie")?.values ?? [])];
  }

  has(name) {
    return receive(this, "has", arguments, 1).has(toName(name, "has"));
  }

  set(name, value) {
    receive(this, "set", arguments, 2, true).set(toName(name, "set"), toValue(value, "set"));
  }
}

definePairIterable(Headers, (headers) => lists.of(headers).sorted());
defineInterface(Headers, (headers) => Object.fromEntries(lists.of(headers).entries()));

const wrapHeaders = (list) => lists.create(Headers, list);

module.exports = { HeaderList, Headers, TOKEN, toByteString, toHeaderList, wrapHeaders };
