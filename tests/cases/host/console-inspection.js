// Objects that choose how they are shown, and the iterators of collections.
const custom = Symbol.for('nodejs.util.inspect.custom');
class Money {
  constructor(parts) { this.parts = parts; }
  [custom](depth, options, inspect) {
    return `${options.stylize('Money', 'special')}<${depth}>\n${inspect(this.parts, { depth: 0 })}`;
  }
}
const money = new Money([1, [2]]);
console.log(money, { money }, Money.prototype);
console.log([{ [custom]: () => ({ a: 1 }) }, { [custom]: () => 5 }], new Proxy(money, {}));
console.log(new (class Same { a = 1; [custom]() { return this; } })());
console.dir(money);
console.dir([[money]], { customInspect: true, depth: null });

const map = new Map([[1, 'a'], [true, 'b'], [3, 'c']]);
const keys = map.keys();
console.log(keys, map.values(), map.entries());
keys.next();
console.log(keys);
map.delete(3);
map.set(4, 'd');
console.log(keys, [...keys], keys);
console.log(new Set('xy').values(), new Set('x').entries(), new Map().keys());

const error = new DOMException('gone', 'AbortError');
error.stack = 'AbortError: gone\n    at somewhere';
console.log(error);
