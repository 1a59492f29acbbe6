/* Key order and the for-in enum cache

Integer keys come first, in ascending order. Names follow in the order in which they were added.

The first `for...in` stores the names in the map's enum cache, which then serves every object with
that map. Elements are not in it, so they have to be collected each time.
*/
function keysOf(object) {
  const keys = [];
  for (const key in object) keys.push(key);
  return keys.join(" ");
}

const first = { b: 1, a: 2 };
const second = { b: 3, a: 4 };
console.log(keysOf(first)); // This fills the cache for both.

second[5] = "five";
second[2] = "two";
console.log(keysOf(second));
