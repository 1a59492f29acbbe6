const stores = [
  function (o, k, v) { "use strict"; o[k] = v; },
  (o, k, v) => (o[k | 0] = v),
  (o, k, v) => (o[k]++, (o[`${k}`] ??= v)),
];

for (const make of [...withElements, ...primitives]) {
  for (const store of stores) {
    for (const k of keys) {
      const o = make();
      attempt(k, () => print(store(o, k, 7), o[k], o[1], o.length));
    }
  }
  for (const v of [-1, 300, 2 ** 32, 2.5, 1e40, NaN, true, "5", null, 5n, { valueOf: () => 6 }]) {
    const o = make();
    attempt(v, () => print(stores[0](o, 1, v), o[1]));
  }
}
