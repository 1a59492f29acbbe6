var N = 3000;
// Lexers that cut each token off their text, by the string methods.
var source = "one_w\u20acrd_of_a_long_text ".repeat(N), count = 0, s;
for (s = source; s; s = s.slice(24)) count += s.charCodeAt(0) + s.startsWith("one");
for (s = source; s != ""; s = s.substr(s.indexOf(" ") + 1)) count += s[5] === "\u20ac";
for (s = source; (s = s.trim()) > ""; s = s.substring(s.split(" ", 1)[0].length)) count++;
for (s = source; s.length; s = s.slice(0, -24)) count += s.lastIndexOf("_") < s.length;
for (s = source; s; s = s.replace("one_w\u20acrd_of_a_long_text ", "")) for (var c of s) break;
console.log(count, c);
