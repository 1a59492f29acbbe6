const branches = [
  (a) => print(!a, a ? 1 : 2, a && 1, a || 1, a ?? 1, typeof a, void a),
  (a) => print(!a || a === 0, a == null && a !== null, ((b) => b)(a) ? 1 : 2),
  (a, b = a, c = a) => print((a &&= 1), (b ||= 1), (c ??= 1), a, b, c),
  (a, b = a) => print(a++, a, --b, b, (a += b), (a *= 2), (a >>>= 1)),
  (a) => { do if (a) return 1; while (a && 0); },
  (a) => { switch (a) { case 0: return 0; case 1: return 1; case "1": case "a": return "s"; } },
  (a) => { switch (a) { case 2: print(2); default: print(); case 0.5: break; case 3: case 4: } },
  (a) => { switch (a) { case true: return 1; case -0: return 2; case NaN: case a: return 3; } },
];

const values = [0, -0, 1, 0.5 + 0.5, 0.5, 2, NaN, true, false, "", "1", "a", rope(), null, undefined];
for (const a of [...values, 0n, 1n, Symbol.iterator, [], Plain]) {
  for (const [index, branch] of branches.entries()) attempt(index, () => branch(a));
}

function Plain() {}
