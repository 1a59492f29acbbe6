// The last few have keys of a type that the compiler knows.
const loads = [
  (o, k) => o[k],
  (o, k) => o?.[k],
  (o, k) => o[k & 3],
  (o, k) => o[k | 0],
  (o, k) => o[k / 1],
  (o, k) => o[!k],
  (o, k) => o[`${k}`],
];

for (const make of [...withElements, ...primitives]) {
  const o = make();
  for (const load of loads) for (const k of keys) attempt(k, () => load(o, k));
  attempt("constants", () => print(o[0], o[-1], o[1.5], o[4 / 2], o["1"], o[true], o[4294967295]));
}
