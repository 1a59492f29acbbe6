var N = 4000;
// A search from a position, or from the end, costs the distance that it goes.
var a = Array.from({ length: N }, (_, i) => i), sum = 0;
a[1] = undefined;
for (var i = 2; i < N; i++) {
  sum += a.indexOf(i, i) + a.lastIndexOf(N - 1) + a.lastIndexOf(i - 1, i);
  sum += a.includes(i, i) + a.includes(undefined) + a.includes(NaN, -2);
}
console.log("sum " + sum);
