var N = 2000;
// An early hit in a sparse array, or in an object like an array, does not list its keys.
var sparse = [], like = { length: 2 * N }, sum = 0;
sparse[1e7] = 1;
for (var i = 0; i < N; i++) sparse[3 * i] = like[i] = i;
for (var i = 0; i < N; i++) {
  sum += sparse.indexOf(1) + sparse.some((x) => x > 1) + [].indexOf.call(like, 2);
}
console.log("sum " + sum);
