/* Inline caches

Each access remembers the maps that it has met, and where the property was in each. With one map it
is monomorphic, and with up to four polymorphic. At the fifth it is megamorphic: it gives up, and
searches every time.

Step, and choose `getX` to see its cache fill. Run shows the finding that this leads to.
*/
function getX(point) {
  return point.x;
}

let sum = getX({ x: 1 });
sum += getX({ x: 2 }); // The same map.
sum += getX({ a: 0, x: 3 });
sum += getX({ b: 0, x: 4 });
sum += getX({ c: 0, x: 5 });
sum += getX({ d: 0, x: 6 }); // The fifth.
console.log(sum);
