var N = 2000;
// An early hit in a frozen or sealed array reads no further, and nor does asking what it is.
var sum = 0;
for (var close of [Object.freeze, Object.seal, Object.preventExtensions]) {
  var a = close(Array.from({ length: N }, (_, i) => i));
  for (var i = 0; i < N; i++) {
    sum += a.includes(0) + a.indexOf(1) + a.some((x) => true) + a.slice(i, i + 2).length;
    sum += Object.isFrozen(a) + Object.isSealed(a);
  }
}
console.log("sum " + sum);
