"""Short texts that between them use the whole of each grammar, and odd pieces to put in them."""

from __future__ import annotations

from typing import Final

_words = str.split

SCRIPTS: Final = r"""
var a = 1, [b, , ...c] = d, {e, f: g = 2, [h]: i, ...j} = k;
let x = 0x1f + 0b11 - 0o17 * 017 / 1_000.5e-3 % 10n ** .5; const y = x;
a = b ? c : d ?? e; a ||= b && c; a >>>= ~b << 1; delete a.b, typeof a, void 0;
function f(a, b = a, {c}, [d], ...e) { 'use strict'; return arguments[0]; }
function f(a, a) { var arguments; eval('a'); return new.target; }
function* g() { yield; yield* a; var b = yield c; }
async function f() { await a; for await (const b of c) await using d = b; }
async function* g(a = 1) { yield await a; return b; }
(a, b) => a; async (c = 1, ...d) => { await c }; async e => e; ({f}) => ({});
class A extends B { constructor() { super(); super.a = super[b]; } static c() {} }
class C { #a = 1; static #b; get #c() {} static { this.d; } e = () => #a in this; [f]; }
x = class { static async *[a]() {} set b(c) {} 'd'() {} 1 = 2; get; static = 1 }
x = {a, b: 1, [c]: 2, d() { super.e }, get f() {}, async *g() {}, ...h, __proto__: i};
[a, b.c, [d] = e, ...f[0]] = g; ({a = 1, b: {c}, ...d} = e);
a?.b?.[c]?.(d).e; new a.b(...c); new new a; (a?.b)(); delete a?.[b];
`a${b}c${`d${e}`}`; f`\u{`; a.b`${c}\n`;
a = /[/]\/(?<n>b)\k<n>/gu.test(c) / d /e/ f;
a: for (let i = 0; i < 1; i++) { b: do { continue a; break b; } while (c) }
for (var a = 1 in b); for (let [c] of d) () => c; for (e.f in g); for (async.h of i); for (;;) break
if (a) b; else if (c) function d() {} else { function e() {} }
switch (a) { case 1: let b; default: function c() {} case d: break; }
try { throw a; } catch ({b}) { var c; } finally { debugger; } try {} catch {}
function f() { try { return 1; } catch (e) { var e; } finally { for (a of b) return; } }
with (a) { b = c++; var d = --e; f(); }
{ using a = b, c = d; } for (using e of f);
'use strict'; '\x41\u0041\u{1F600}\0'; "\
var \u0061b, \u{62}c, ℮, yield, await, let, of, async, static;
a /* b */ // c
<!-- a
#!a
import a, {b as c, 'd' as e} from 'f' with {type: 'json'}; import * as g from 'h';
export default class {} export {a as b, c as 'd'}; var a, c; export * as e from 'f';
export const a = await import('b', c), d = import.meta.e; export async function f() {}
f() = 1; a++ + ++b; (a) = (b, c); a in b instanceof c == d;
""".strip().splitlines()

SCRIPT_PIECES: Final = [
    *"\n\r\t\0\u2028\ufeff\xa0\u200d\ud83d\ude00é#@\\'\"`/",
    *_words(r"/* */ --> ${ \u \u{ \u{110000} \u0000 \ud83d\ude00 \x \8 \07"),
    *_words("0x 1e 1_ 08n 09.5 0_1"),
    *_words("enum eval arguments constructor #constructor prototype accessor implements null true"),
    "1e400",
    "9" * 400,
]

PATTERNS: Final = r"""
^a*b+?c{2}d{1,}e{0,3}?$
(a|b(c))\1\2\3(?:d|)*
(?<a>x)\k<a>|(?<a>y)(?<\u0062>z)
(?=a)(?!b)(?<=c+)(?<!(d)\1)(?=e)*
(?i:a)(?-i:b)(?ms-i:^.$)
[a-z][^\d\s-][\w-a][]\b[^][\b\-]
\x41\u0041\u{1F600}\ud83d\ude00\cA\0\07\8\/\B
\p{L}\P{Script=Greek}[\p{scx=Latn}\P{ASCII}]
[[a-z]--[aeiou]][\w&&\d][\q{ab|c|}[^x]]
\p{Emoji_Keycap_Sequence}[\q{a}--\q{b}]
((a*)*|(b?)+){2,}(?:)
a{,1}{]}\k\c\p
""".strip().splitlines()

PATTERN_PIECES: Final = [
    *"\n\0\ud83d\ude00éſ\u212a\u0130\\-&!~,<>=",
    *_words(r"\u{110000} \u{ \q{ \k< (?< (? {1 {2,1} && --"),
    *_words(r"{99999999999} {4294967296,} \99999999999"),
    "\ud83d\ude00",
]

FLAGS: Final = ["", "", "u", "u", "v", "v", "i", "iu", "iv", "msy", "dg", "uv", "x"]
