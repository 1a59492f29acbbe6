/* delete and dictionary mode

A map cannot describe a deletion. So `delete` moves the object's properties to a hash table, and
the object never comes back: each later access has to look its name up.

Assigning `undefined` keeps the map. Step through both, and then press Run to see what it costs.
*/
const kept = { count: 0, draft: true };
const fallen = { count: 0, draft: true };

kept.draft = undefined;
delete fallen.draft;
fallen.draft = false;

for (let i = 0; i < 5; i++) {
  kept.count += i;
  fallen.count += i;
}
console.log(kept, fallen);
