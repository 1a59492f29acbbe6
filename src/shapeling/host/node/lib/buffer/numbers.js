// Buffer's methods that read and write numbers, such as `readUInt16LE`.
"use strict";

const { readInteger, writeInteger } = require("node/bindings/buffer");
const { outOfBounds } = require("node/buffer/checks");
const { invalidArgType, outOfRange } = require("support/errors");
const { expectInteger } = require("support/expect");

function offsetError(buffer, offset, size) {
  if (typeof offset !== "number") return invalidArgType("offset", "number", offset);
  if (Math.floor(offset) !== offset) return outOfRange("offset", "an integer", offset);
  if (buffer.length < size) return outOfBounds();
  return outOfRange("offset", `>= 0 and <= ${buffer.length - size}`, offset);
}

function expectOffset(buffer, offset, size) {
  const fits =
    typeof offset === "number" &&
    buffer[offset] !== undefined &&
    buffer[offset + size - 1] !== undefined;
  if (!fits) throw offsetError(buffer, offset, size);
}

function expectSize(size) {
  if (typeof size === "number" && Math.floor(size) === size && (size < 1 || size > 6)) {
    throw outOfRange("byteLength", ">= 1 and <= 6", size);
  }
  return expectInteger(size, "byteLength");
}

function describeRange(size, isSigned) {
  const bits = 8 * size - (isSigned ? 1 : 0);
  if (size <= 4) return `>= ${isSigned ? -(2 ** bits) : 0} and <= ${2 ** bits - 1}`;
  const n = size === 8 ? "n" : "";
  const limit = `2${n} ** ${bits}${n}`;
  return `>= ${isSigned ? `-(${limit})` : `0${n}`} and < ${limit}`;
}

function putInteger(buffer, value, offset, size, order, isSigned) {
  const count = 2 ** (8 * size);
  const min = isSigned ? -count / 2 : 0;
  if (value < min || (size === 8 ? value >= min + count : value > min + count - 1)) {
    throw outOfRange("value", describeRange(size, isSigned), value);
  }
  expectOffset(buffer, offset, size);
  writeInteger(buffer, size === 8 ? value | 0n : value || 0, offset, size, order);
  return offset + size;
}

function fixedInteger(size, order, isSigned) {
  return {
    read(offset = 0) {
      expectOffset(this, offset, size);
      if (size === 1 && !isSigned) return this[offset];
      return readInteger(this, offset, size, order, isSigned);
    },
    write(value, offset = 0) {
      return putInteger(this, size === 8 ? value : +value, offset, size, order, isSigned);
    },
  };
}

function variableInteger(order, isSigned) {
  return {
    read(offset, size) {
      if (offset === undefined) throw offsetError(this, offset, size);
      expectOffset(this, offset, expectSize(size));
      return readInteger(this, offset, size, order, isSigned);
    },
    write(value, offset, size) {
      return putInteger(this, +value, offset, expectSize(size), order, isSigned);
    },
  };
}

function float(size, order) {
  const viewOf = (buffer) => new DataView(buffer.buffer, buffer.byteOffset, buffer.byteLength);
  const isLittle = order === "little";
  return {
    read(offset = 0) {
      expectOffset(this, offset, size);
      const view = viewOf(this);
      return size === 4 ? view.getFloat32(offset, isLittle) : view.getFloat64(offset, isLittle);
    },
    write(value, offset = 0) {
      value = +value;
      expectOffset(this, offset, size);
      if (size === 4) viewOf(this).setFloat32(offset, value, isLittle);
      else viewOf(this).setFloat64(offset, value, isLittle);
      return offset + size;
    },
  };
}

module.exports = function addNumberMethods(prototype) {
  function add(type, { read, write }) {
    const alias = type.replace("UInt", "Uint");
    prototype[`read${alias}`] = prototype[`read${type}`] = read;
    prototype[`write${alias}`] = prototype[`write${type}`] = write;
  }
  add("Int8", fixedInteger(1, "big", true));
  add("UInt8", fixedInteger(1, "big", false));
  for (const order of ["little", "big"]) {
    const end = order === "big" ? "BE" : "LE";
    for (const type of ["Int", "UInt"]) {
      const isSigned = type === "Int";
      add(`${type}${end}`, variableInteger(order, isSigned));
      add(`${type}16${end}`, fixedInteger(2, order, isSigned));
      add(`${type}32${end}`, fixedInteger(4, order, isSigned));
      add(`Big${type}64${end}`, fixedInteger(8, order, isSigned));
    }
    add(`Float${end}`, float(4, order));
    add(`Double${end}`, float(8, order));
  }
};
