var N = 20000;
// A queue is filled at the front, edited there, and drained from both ends.
var queue = [], sum = 0;
queue.label = "not quite a plain array";
for (var i = 0; i < N; i++) queue.unshift(i);
for (var i = 0; i < N / 4; i++) sum += queue.splice(1, 2, i)[1];
while (queue.length > 1) sum += queue.pop() + 2 * queue.shift();
console.log("sum " + sum);
