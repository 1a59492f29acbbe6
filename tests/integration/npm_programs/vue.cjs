const V = require("vue");
const s = V.reactive({ a: [1] }),
  c = V.computed(() => s.a.length);
V.watch(c, (n, o) => console.log(n, o));
s.a.push(2);
console.log(
  require("@vue/compiler-dom").compile('<p v-for="x in a" :id="x" @click="f">{{x}} &amp;</p>').code,
);
