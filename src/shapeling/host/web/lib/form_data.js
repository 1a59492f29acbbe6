// FormData. https://xhr.spec.whatwg.org/#interface-formdata
"use strict";

const { definePairIterable } = require("support/iterables");
const { defineInterface, internalSlot, toUSVString } = require("support/webidl");
const { File, isBlob, isFile } = require("web/blob");

const forms = internalSlot("FormData"); // { entries }, each [name, value].

/** The state of a method's `this`, if the method has its arguments. */
function receive(form, method, args, count) {
  const state = forms.of(form);
  if (args.length >= count) return state;
  const required = count === 1 ? "1 argument required, but" : `${count} arguments required, but`;
  const found = args.length === 0 ? "0" : `only ${args.length}`;
  throw new TypeError(`FormData.${method}: ${required} ${found} found.`);
}

/** https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#create-an-entry */
function createEntry(method, name, value, filename) {
  name = toUSVString(name);
  if (!isBlob(value)) {
    if (filename === undefined) return [name, toUSVString(value)];
    throw new TypeError(`FormData.${method}: Expected value to be an instance of Blob.`);
  }
  if (isFile(value) && filename === undefined) return [name, value];
  const { type, lastModified } = value;
  return [
    name,
    new File([value], filename === undefined ? "blob" : filename, { type, lastModified }),
  ];
}

function valuesOf({ entries }, name) {
  name = toUSVString(name);
  return entries.filter(([key]) => key === name).map(([, value]) => value);
}

class FormData {
  constructor(form = undefined) {
    if (form !== undefined) {
      throw new TypeError("FormData constructor: Argument 1 could not be converted to: undefined.");
    }
    forms.attach(this, { entries: [] });
  }

  append(name, value, filename = undefined) {
    const form = receive(this, "append", arguments, 2);
    const entry = createEntry("append", name, value, filename);
    form.entries.push(entry);
  }

  delete(name) {
    const form = receive(this, "delete", arguments, 1);
    name = toUSVString(name);
    form.entries = form.entries.filter(([key]) => key !== name);
  }

  get(name) {
    return valuesOf(receive(this, "get", arguments, 1), name)[0] ?? null;
  }

  getAll(name) {
    return valuesOf(receive(this, "getAll", arguments, 1), name);
  }

  has(name) {
    return valuesOf(receive(this, "has", arguments, 1), name).length > 0;
  }

  set(name, value, filename = undefined) {
    const form = receive(this, "set", arguments, 2);
    const entry = createEntry("set", name, value, filename);
    const first = form.entries.findIndex(([key]) => key === entry[0]);
    form.entries = form.entries.filter(([key]) => key !== entry[0]);
    form.entries.splice(first < 0 ? form.entries.length : first, 0, entry);
  }
}

definePairIterable(FormData, (form) => forms.of(form).entries);
defineInterface(FormData, (form) => {
  const byName = Map.groupBy(forms.of(form).entries, ([name]) => name);
  const shown = (entries) => (entries.length === 1 ? entries[0][1] : entries.map(([, it]) => it));
  return Object.fromEntries([...byName].map(([name, entries]) => [name, shown(entries)]));
});

module.exports = { FormData, isFormData: forms.has };
