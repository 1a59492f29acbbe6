/* Hidden classes and transitions

An object holds only its values. Its map, or hidden class, holds their names and places. Adding a
property follows a transition to another map, so objects that are built alike share one.

Press Step until the tree forks: `ada` and `bob` get the same keys, but in different orders.
*/
function Player(name) {
  this.name = name;
  this.score = 0;
}

const ada = new Player("Ada");
const bob = new Player("Bob");

ada.team = "red";
ada.level = 1;

bob.level = 1;
bob.team = "blue";

for (const player of [ada, bob]) console.log(player.name, player.team);
