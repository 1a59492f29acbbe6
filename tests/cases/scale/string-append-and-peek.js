var N = 4000;
// Each append is followed by a look at the end, and each prepend by a look at the start.
var text = "", reversed = "", seen = 0;
for (var i = 0; i < N; i++) {
  text += "the item with number " + i;
  seen += (text[text.length - 1] === "7") + text.endsWith("r 12") + (text.slice(-2) === "00");
  reversed = i + " is the number of an item" + reversed;
  seen += reversed.charCodeAt(0) + reversed.startsWith("12");
}
console.log(text.length, reversed.length, seen);
