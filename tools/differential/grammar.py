"""The productions that programs are made of: a core, and themes that a program adds a few of.

`@name` stands for a production of that rule. Every program ends, and stays small, because:

- nothing but a loop's own head assigns its counter `@I`, and no function is recursive;
- `@small` values have a bounded size, and each operator that could double one takes at most one
  `@any`. The parameters `p`, `q` and `k` are never assigned, and `n` and `m` hold only numbers;
- a `@key` is never a large index.
"""

from __future__ import annotations

from typing import Final, TypeAlias

Rules: TypeAlias = dict[str, list[str]]


def rules(**texts: str) -> Rules:
    """Productions are separated by line breaks, or by two spaces."""
    return {
        name: [each.strip() for each in text.replace("  ", "\n").split("\n") if each.strip()]
        for name, text in texts.items()
    }


# What a rule gives once the tree is deep enough.
LEAVES: Final = rules(
    num="n  n  m  m  @counter  @counter  @int  @int  @number",
    small="p  p  q  q  @const  @num",
    any="x  x  y  y  p  q  @small",
    test="x  y  p  n  m",
    statement="x = @any;  n = @num;  n++;  m += @num;  print(@any);",
)

CORE: Final = rules(
    int="0  0  1  1  2  3  5  7  16  31  32  255  (-1)  (-1)  (-2)  (-7)  1000",
    number="""
        @int  0.5  (-0)  (-1.5)  2.0  0.1  NaN  Infinity  (-Infinity)  1e21  5e-324  (1/0)  (6/2)
        1073741823  1073741824  2147483647  2147483648  (-2147483648)  (-2147483649)  4294967295
        4294967296  94906267  140737488355328  9007199254740991  (-9007199254740991)
        9007199254740992
    """,
    string="''  'a'  'b'  '0'  '1'  '-1'  ' 2 '  '1.5'  'length'  '\\ud83d'  'r'.repeat(300)",
    const="""
        @int  @int  @int  @number  @number  @number  @number  @string  @string  true  false  null
        undefined  @oddity
    """,
    oddity="""
        1n  0n  (-3n)  Symbol.iterator  []  [7]  ({})  Object(1)  Math.abs
        ({valueOf() { return ++c; }})  ({toString() { return 'a'; }})  ('r'.repeat(300) + 's')
    """,
    key="""
        0  0  1  1  2  k  k  k  @counter  @counter  (@num & 3)  (@num % 4)  (@counter / 2)
        (@counter - 1)  (@test)  @index
    """,
    index="0  1  2  3  5  (-1)  (-0)  1.5  (4/2)  true  false  NaN  '1'  'a'  'b'  null  2000",
    arithmetic="+  +  -  -  *  *  /  %",
    bitwise="&  |  ^  <<  >>  >>>",
    numeric="-  *  /  %  &  |  ^  <<  >>  >>>",
    comparison="<  <=  >  >=  ==  !=  ===  !==",
    logical="&&  ||  ??",
    step="++  --",
    type="'number'  'string'  'object'  'function'  'undefined'  'boolean'  'bigint'  'symbol'",
    num="""
        (@num @arithmetic @num)  (@num @arithmetic @num)  (@num @bitwise @num)  (@any @numeric @num)
        (@num @numeric @any)  (-@num)  (~@num)  (+@any)  (@test ? @num : @num)  (n@step)  (@step m)
        (n = @num)  (m @arithmetic= @num)
    """,
    small="@num  @num  (@test)  (typeof @any)  (@small @logical @small)",
    any="""
        @small  @small  (@any + @small)  (@small + @any)  (@any @numeric @small)  (@any - @any)
        (@any & @any)  (-@any)  (~@any)  (@any @logical @any)  (@test ? @any : @any)  (@any, @any)
        (@place = @any)  (@place += @small)  (@place @numeric= @small)  (@place @logical= @any)
        (@place@step)  (@step @place)
    """,
    place="x  x  y",
    test="""
        @any @comparison @any  @num @comparison @num  @counter == @int  !@any  !!@small
        (@test) && (@test)  (@test) || (@test)  typeof @any === @type  @any == null
    """,
    statement="""
        @place = @any;  @place = @any;  @place += @small;  @place @numeric= @small;  @place@step;
        n = @num;  m = @num;  n @arithmetic= @num;  m @bitwise= @num;  print(@any);  print(@any);
        print(@any + @any);  if (@test) @block  if (@test) @block else @block  @loop  @loop
        if (@test) @jump  (@test) && (@place = @any);
    """,
    loop="""
        @L: for (let @I = 0; @I < @count; @I++) @body
        for (var @I = 0; @I < @count; ++@I) @body
        for (let @I = @count; @I >= -1; @I -= 2) @body
        { let @I = @count; @L: while (@I--) @body }
        { let @I = 0; @L: do @body while (++@I < @count); }
    """,
    count="2  4  5  6",
    block="{ @statement }  { @statement @statement }",
    locals="""
        var x = @const, y = @const, n = @number, m = @int;
        let x = p, y = @const, n = @int, m = @number;
        let x = @number, y, n = @int, m = @int;
    """,
    arguments="[@const, @const, @index]  [@number, @number, @index]  [@int, @int, 1]",
    caught="print(e instanceof Error ? e.name : e);",
)

# A rule whose name starts with `declare_` goes into the programs that mention the rest of it.
THEMES: Final = {
    "numbers": rules(
        num="""
            (@num @bitwise @num @bitwise @num)  (@num * @int)  (@num % @int)  (@num + @int)
            (@num / @int)  (@num | 0)  (@num >>> 0)  (@num ** 2)  ((@test) @arithmetic @num)
            ((@test) @bitwise (@test))  Math.abs(@any)  Math.floor(@num)  Math.sqrt(@num)
            Math.max(@num, @any)  Math.min(@num, @num)  Math.imul(@num, @num)
        """,
        statement="n = n * @num + @int;  m = -m;  n = m;  x = @num;  @loop  Math.abs = Math.sign;",
    ),
    "strings": rules(
        declare_s="var s = @string;  let s = 'r'.repeat(254);  let s = 'abc';",
        place="s",
        any="""
            s  s  `${@any}-${@small}`  (@any + @string)  s[@key]  s?.length  (@any + '').length
            s.charAt(@key)  s.charCodeAt(@key)  s.slice(@key)  String.fromCharCode(@num)  @any[@key]
        """,
        test="s @comparison @any  @any @comparison @string",
        statement="""
            s += @string;  s += @small;  print(s);  s[@key] = @small;
            String.prototype.charAt = function (i) { return i; };
            String.prototype[@index] = @const;
        """,
    ),
    "control": rules(
        label="0  1  2  3  'a'  '1'  0.5",
        cases="case @label: @statement  case @label: @statement break;  case @label:",
        statement="""
            switch (@any) { @cases @cases default: @statement case @small: @statement }
            switch (@key) { @cases @cases @cases @cases }
            switch (@key) { case 0: let z = @num; case 1: z = -1.5; print(z = -z, z); }
            @L: { @statement if (@test) break @L; @statement }
            try @block catch (e) { @caught @statement }
            try { @statement if (@test) throw @small; @statement } catch (e) { @caught }
            try { @statement @jump } finally @block
            try @block catch { @statement } finally { if (@test) @jump }
            if (@test) throw @small;  { let x = @small; @statement print(x); }  x = x;  @loop
            { if (@test) print(z); const z = @any; @statement print(z); }
        """,
        loop="""
            @L: for (const @I of [0, 1, 2, 3]) @body
            @L: for (y in [5, 6, 7, 8]) { const @I = +y; @body }
        """,
    ),
    "objects": rules(
        declare_P="""
            function P(v) { this.a = v; this.b = 2; this.c = v; }
            function P(v) { if (v) this.b = v; this.a = 1; this.c = null; }
        """,
        declare_o="var o = @fresh, u = @fresh;  let o = @fresh, u = Object.create(o);",
        fresh="""
            {}  {a: @const}  {a: @const, b: @const}  {b: 1, a: 2, 0: 3}  new P(@const)  new P(1)
            Object.create(null)  {__proto__: P.prototype, c: 1}  function () {}  [1, 2]
            {get a() { return ++c; }, set a(v) { print(v); }}  new Proxy({a: 1}, {})
            {a: 1, d: 2, e: 3, f: 4, g: 5, b() { return this.a; }}
        """,
        object="o  o  o  u  u",
        holder="o  u  P.prototype  P.prototype  Object.prototype",
        name="a  a  b  c",
        place="@object.@name  @object.@name  @object.@name  @object[@key]  @object['@name']",
        any="""
            @place  @place  @place  @any?.@name  @object.@name?.@name  @object.b?.()
            new P(@small).a
            ({a: @any, [@key]: @small}).a  ({...@object, b: @small}).@name
        """,
        test="@key in @object  @object instanceof P  @any instanceof Object  delete @object.@name",
        descriptor="""
            {value: @const}  {value: @const, writable: true, configurable: true}
            {get() { return ++c; }, configurable: true}  {set(v) { print(v); }, configurable: true}
        """,
        change="""
            delete @holder.@name;  @holder.@name = @const;  Object.freeze(@object);
            Object.seal(@object);  Object.preventExtensions(@object);  P.prototype = {b: @const};
            Object.defineProperty(@holder, '@name', {__proto__: null, ...@descriptor});
            Object.setPrototypeOf(@object, @holder);  Object.setPrototypeOf(@object, null);
            u = @fresh;  [o, u] = [u, o];  P.call(@object, @small);  o = new P(@small);
        """,
        statement="""
            @change  if (@counter == 2) @change  if (++c > 4) @change  print(@object.@name);  @loop
            print(Object.keys(@object).join());  for (const z in @object) print(z, o[z]);
        """,
    ),
    "arrays": rules(
        declare_a="var a = @list, t = @typed;  let a = @list, t = @list;",
        list="""
            []  [1, 2, 3]  [1, , 3]  [0.5, 'a', null]  Array(4)  {0: 1, 1: 2, length: 2}
            (function () { return arguments; })(1, 2)  Object('ab')  Object.freeze([1, 2])
        """,
        typed="new @element(4)  new @element([1, -2, 300.5])",
        element="""
            Int8Array  Uint8Array  Uint8ClampedArray  Int16Array  Int32Array  Uint32Array
            Float32Array  Float64Array
        """,
        array="a  a  t",
        place="@array[@key]  @array[@key]  @array[@key]  @array[@key]",
        any="@place  @place  @array[@any]  @array.length  a.pop?.()  [@any, @small][@key]",
        test="@key in @array  Array.isArray(@array)  delete a[@key]",
        # V8 can seal a typed array that has elements, which the specification forbids.
        change="""
            a.length = @count;  a.length = 0;  Object.freeze(a);
            ArrayBuffer.isView(a) || Object.seal(a);  a.shift?.();
            Object.preventExtensions(a);  Array.prototype[@index] = @const;  a = @list;  t = @typed;
            Object.defineProperty(a, 'length', {writable: false});  a.b = 1;  [a, t] = [t, a];
            Object.defineProperty(a, @count, {get() { return ++c; }, configurable: true});
            Object.setPrototypeOf(a, [7, 8, 9]);  a = [1, 2, 3];
        """,
        statement="""
            @change  if (@counter == 2) @change  if (++c > 4) @change  a.push(@small);  x = a.pop();
            print(Object.keys(@array).join(), a.length);  print(t[0], t[1], a[0], a[1]);  @loop
        """,
        loop="{ let @I = 0; for (x of @array) { if (++@I > 5) break; @body } }",
    ),
    "patterns": rules(
        declare_it="""
            function* it() { try { yield 1; yield; yield 'a'; } finally { print('closed'); } }
        """,
        iterable="[@small, @small]  [y, x]  [@any]  it()  it()  'ab'  new Set([p, q])  [[p], , q]",
        record="{a: @any, b: @small}  {a: {b: @small}}  {b: y, c: x}  (@small)",
        statement="""
            [@place, @place] = @iterable;  [x = @any, , y = @small] = @iterable;  [n, m] = [m, n];
            [[x] = [@any], ...y] = @iterable;  ({a: @place, b: @place = @any} = @record);
            ({[@key]: x, ...y} = @record);  { const {a: {b: z} = {}} = @record; print(z); }
            { let [z, w = z] = @iterable; @statement print(z, w); }  print(...@iterable, @any);
            var [v, w] = @iterable; print(v, w);
        """,
        loop="""@L: for (const @I of it()) @body
            for (const [@I, z = @small] of [[0], [1, 2]]) @body""",
    ),
    "closures": rules(
        declare_fs="var fs = [];",
        any="""
            (() => @any)()  ((z = @any, ...w) => z)(@small)  (function () { return typeof this; })()
            (function () { return this.length; }).call(@any)  arguments[@key]  arguments.length
            (function (z, w) { z = @small; return arguments[0]; })(1)  this?.a
            Math.max.apply(null, arguments)  [].slice.call(arguments, 1).length
        """,
        statement="""
            fs.push(() => @counter);  fs.push(() => x++);  for (const z of fs.splice(0)) print(z());
            (() => { @nested })();  [1, 2].forEach(function (z) { @nested });  @loop
            { function h() { return @small; } print(h()); }  print(typeof h);
        """,
    ),
    "scopes": rules(
        declare_G="var G = @const;  let G = @const;  globalThis.G = @const;",
        place="G  G",
        any="G  G  eval('x')  (typeof H)",
        statement="""
            @sloppy  @sloppy  eval('y = p');  eval('var x = q');  globalThis.H = @small;  print(H);
            delete globalThis.H;
        """,
        sloppy="with ({x: @small}) @block  with ({y: 1, G: 2}) @loop  H = @small;",
    ),
}

# These declare functions that have generated bodies, which do not use these themes in turn.
CALLING_THEMES: Final = {
    "functions": rules(
        declare_g="function g(p, q, k) @function  const g = function (p, q = p, k) @function;",
        any="g(@small, @small, @key)  g(@small)  g.call(@small, p, q)  g(...[p, q], k)  g`a${p}`",
        statement="print(g(@small, @small, @key));  print(new g(@small, q, k));",
    ),
    "generators": rules(
        declare_gen="function* gen(p, q, k) @generator",
        statement="""
            for (const z of gen(@small, q, k)) { print(z); if (@test) @jump }
            { const z = gen(p, @small, k); print(z.next().value, z.@resume(@small).value); }
            [x, y] = gen(q, p, @key);  print(...gen(p, q, k));
        """,
        resume="next  return  throw",
    ),
    "async": rules(
        declare_job="async function job(p, q, k) @async",
        declare_stream="async function* stream(p, q, k) @generator",
        statement="""
            job(@small, q, k).then(z => print(z), e => { @caught });
            (async () => { for await (const z of stream(p, q, k)) print(z); })().catch(() => {});
        """,
    ),
    "classes": rules(
        declare_A="class A { @field constructor(v) { this.a = v; this.b = 0; } @method @private }",
        declare_B="""
            class B extends A { f(p,q,k) { return super.f(q, p, k); } get s() { return super.h; } }
            class B extends A { c = 1; constructor(p, q, k) { super(q); @locals @inner } }
        """,
        declare_i="var i = new A(1), j = new B(2);  let i = new B(@const), j = new B(1, 2);",
        field="#v = @const;  #v = 1; b = @const;  #v; static a = @const;",
        method="f(p, q, k) @function",
        private="""
            get h() { return this.#v; } set h(v) { this.#v = v; } static has(o) { return #v in o; }
            #w() { return this.#v++; } get h() { return this.#w(); } static has(o) { return o.#v; }
        """,
        place="i.a  j.a  i.h  j.h  j.c",
        any="""@place  i.f(@small, q, k)  j.f(p, @small, @key)  j.s  new B(@small, q, k).a
            A.has(@any)""",
        test="i instanceof B  @any instanceof A  A.has(j)",
        statement="""
            [i, j] = [j, i];  i = new B(@small, q, k);  A.prototype.f = Math.max;  delete j.a;
            Object.setPrototypeOf(B.prototype, {f() { return 5; }});  delete A.prototype.h;
            Object.defineProperty(A.prototype, 'a', {set(v) { print(v); }, configurable: true});
        """,
    ),
}

GENERATOR: Final = rules(any="(yield @small)", statement="yield @any;  yield* [p, @small];")
ASYNC: Final = rules(any="(await @any)", statement="await @small;  print(await @any);")
