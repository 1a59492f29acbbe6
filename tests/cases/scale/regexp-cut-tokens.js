var N = 3000;
// Lexers that cut each token off their text, by regular expressions.
var source = "one_w\u20acrd_of_a_long_text ".repeat(N), count = 0, s, m;
for (s = source; (m = /^[^ ]+ /.exec(s)); s = s.substring(m[0].length)) count++;
for (s = source; (m = s.match(/\b[^ ]+/)); s = s.slice(m.index + m[0].length)) count += m.index;
for (s = source; s; s = s.replace(/^(\w+)\S* /, "")) count += s.search(/ /);
for (s = source; / /.test(s); s = RegExp.rightContext) count++;
for (var i = 0; i < source.length; i += 24) count += /^one/.test(source.slice(i));
console.log(count);
