/* A String wrapper's length, and protectors

To a script, the `length` of `new String("abc")` looks like read-only data. In fact it is an
accessor in the map's descriptors, and takes no slot.

A protector is one flag for a fact such as "no wrapper has its own `valueOf`". While it holds, the
engine takes a shortcut without checking. Once it is broken, it stays broken.
*/
const word = new String("abc");
console.log(Object.getOwnPropertyDescriptor(word, "length"));

word.note = "a field";
word[5] = "an element";
console.log(word.length, word + "!");

word.valueOf = () => "changed";
console.log(word + "!");

delete word.valueOf; // Too late for the protector.
console.log(word + "!");
