// https://nodejs.org/api/util.html#utiltypes
"use strict";

const { kindOf } = require("node/bindings/types");

function is(...kinds) {
  return (value) => kinds.includes(kindOf(value));
}

/** It goes by the tag of a prototype, so that asking does not load the class. */
function isInstanceOf(className) {
  const isNamed = (holder) =>
    holder !== null &&
    (Object.getOwnPropertyDescriptor(holder, Symbol.toStringTag)?.value === className ||
      isNamed(Object.getPrototypeOf(holder)));
  return (value) => kindOf(value) === "Object" && isNamed(Object.getPrototypeOf(value));
}

module.exports = {
  isAnyArrayBuffer: is("ArrayBuffer", "SharedArrayBuffer"),
  isArgumentsObject: is("Arguments"),
  isArrayBuffer: is("ArrayBuffer"),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: is("AsyncFunction", "AsyncGeneratorFunction"),
  isBigInt64Array: is("BigInt64Array"),
  isBigIntObject: is("bigint"),
  isBigUint64Array: is("BigUint64Array"),
  isBooleanObject: is("boolean"),
  isBoxedPrimitive: is("bigint", "boolean", "number", "string", "symbol"),
  isCryptoKey: isInstanceOf("CryptoKey"),
  isDataView: is("DataView"),
  isDate: is("Date"),
  isEventTarget: (value) => value instanceof require("web").EventTarget,
  isExternal: () => false, // Only a native add-on can make one.
  isFloat16Array: is("Float16Array"),
  isFloat32Array: is("Float32Array"),
  isFloat64Array: is("Float64Array"),
  isGeneratorFunction: is("GeneratorFunction", "AsyncGeneratorFunction"),
  isGeneratorObject: is("Generator"),
  isInt8Array: is("Int8Array"),
  isInt16Array: is("Int16Array"),
  isInt32Array: is("Int32Array"),
  isKeyObject: isInstanceOf("KeyObject"),
  isMap: is("Map"),
  isMapIterator: is("MapIterator"),
  isModuleNamespaceObject: is("Module"),
  isNativeError: is("Error"),
  isNumberObject: is("number"),
  isPromise: is("Promise"),
  isProxy: is("Proxy"),
  isRegExp: is("RegExp"),
  isSet: is("Set"),
  isSetIterator: is("SetIterator"),
  isSharedArrayBuffer: is("SharedArrayBuffer"),
  isStringObject: is("string"),
  isSymbolObject: is("symbol"),
  isTypedArray: (value) => ArrayBuffer.isView(value) && kindOf(value) !== "DataView",
  isUint8Array: (value) => kindOf(value) === "Uint8Array",
  isUint8ClampedArray: is("Uint8ClampedArray"),
  isUint16Array: is("Uint16Array"),
  isUint32Array: is("Uint32Array"),
  isWeakMap: is("WeakMap"),
  isWeakSet: is("WeakSet"),
};
