var N = 20000;
// A cache drops its oldest key, so the first one lies behind ever more that are deleted.
var cache = new Map(), sum = 0;
for (var i = 0; i < 2 * N; i++) {
  cache.set(i, i);
  if (cache.size > N) {
    var oldest = cache.keys().next().value;
    sum += oldest;
    cache.delete(oldest);
  }
}
console.log("sum " + sum);
