// structuredClone and DOMException.
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
class Point { x = 1; #hidden = 2; get y() { return 3; } }
const sparse = Object.assign([1, , 3, , ], { extra: true });
const regexp = Object.assign(/a/gi, { lastIndex: 1 });
for (const value of [undefined, -0, 1n, 'a', new Point(), sparse, regexp, new Date(0), Object(1n), Object('s'), Object.create(null),
  new Map([[{}, new Set([NaN, true, 1])]]), { get a() { delete this.b; return 1; }, b: 2, [Symbol()]: 3 }, Object.freeze({ 1: 1 }),
  Float64Array.of(1.5), new DataView(new ArrayBuffer(2), 1), JSON.parse('{"__proto__": 1}')])
  show(() => structuredClone(value));
for (const value of [Symbol('s'), () => 1, { f() {} }, new WeakMap(), Promise.resolve(), new Proxy({}, {})])
  show(() => structuredClone(value));
try { structuredClone(); } catch (e) { console.log(e.code); }

const ring = new Map();
ring.set(ring, [ring]);
console.log(structuredClone(ring));
const buffer = new ArrayBuffer(4);
const [bytes, words] = structuredClone([new Uint8Array(buffer), new Uint16Array(buffer, 2)]);
bytes[2] = 7;
console.log(words[0], bytes.buffer === words.buffer, new Uint8Array(buffer)[2]);
console.log(structuredClone(buffer, { transfer: [buffer] }).byteLength, buffer.byteLength);
show(() => structuredClone(buffer));
const shared = new Int32Array(new SharedArrayBuffer(4));
structuredClone(shared)[0] = 5;
console.log(shared[0]);

class Custom extends RangeError {}
for (const error of [new Custom('m', { cause: { a: 1 } }), Object.assign(new Error(), { name: 'Odd', extra: 1 })]) {
  const copy = structuredClone(error);
  console.log(copy.constructor.name, copy.message, copy.cause, copy.extra, copy.stack === error.stack);
}

const error = new DOMException('gone', 'AbortError');
console.log(`${error}`, error.code, error instanceof Error, Object.keys(error), error.stack.split('\n')[0]);
console.log(new DOMException().name, new DOMException('', { name: 'X', cause: 1 }).cause, DOMException.DATA_CLONE_ERR, error.TIMEOUT_ERR);
