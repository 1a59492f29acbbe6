/* Elements and properties

Named properties go in the object itself while it has slots, and then in a properties store.
Integer keys go in a separate elements store.

The kind of an array's elements is part of its map, and only widens: from small integers to doubles
to anything, and from packed to holey. A far index turns the store into a dictionary.
*/
const point = { x: 1, y: 2 };
point.z = 3; // A literal has a slot for each of its keys, and no more.
point[0] = "first";

const times = [3, 4];
times.push(4.5);
times.push("out");
times[6] = 7;
times[5000] = 8;

console.log(point, Object.keys(times));
