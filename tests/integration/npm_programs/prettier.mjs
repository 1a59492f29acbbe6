import * as p from "prettier/standalone";
import * as b from "prettier/plugins/babel";
import * as e from "prettier/plugins/estree";
import * as c from "prettier/plugins/postcss";
console.log(
  await p.format(
    'const f=async(a,{b,c=1})=>{for await(const x of a){if(x)yield_(`a${b}`,<div a="1">hi {c}</div>)}};class A{#x=1;static y(){return [1,2,3].map(x=>x*2).filter(Boolean).reduce((aaaaaaaaaaaa,bbbbbbbbbbbbbb)=>a+b,0)}}',
    { parser: "babel", plugins: [b, e] },
  ),
  await p.format("a{color:RED;margin:0 0}", { parser: "css", plugins: [c] }),
);
