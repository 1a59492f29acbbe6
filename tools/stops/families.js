// Work to be stopped. Each function passes its structures to `keep`, and always returns the same.
// Nothing at the top level touches a built-in, so that a stop can come in any one's first use.

var families = {
  queues(keep) {
    const queue = keep(["a", "b", "c"]);
    for (let i = 0; i < 4; i++) {
      queue.unshift("x", i);
      queue.push(queue.shift(), queue.pop());
      queue.splice(1, 2, "y");
      queue[queue.length] = i;
    }
    queue.length = 5;
    queue.length = 8;
    return [queue.fill(0, 6).copyWithin(0, 3).reverse(), queue.splice(2), queue];
  },

  longQueues(keep) {
    const queue = keep(Array(9000).fill(1));
    for (let i = 0; i < 6; i++) queue.push(queue.shift() + queue[i]);
    for (let i = 0; i < 3; i++) queue.unshift(queue.pop(), ...queue.splice(1, 2, i), i, i, i);
    const last = [queue.splice(0, 9), queue.slice(-7)];
    queue.length = 20;
    return last;
  },

  sparseArrays(keep) {
    const sparse = keep([3, , 1]);
    sparse[2000] = 2;
    sparse.sort();
    sparse.length = 4;
    for (let i = 4; i < 9; i++) sparse[i] = i / 2;
    delete sparse[5];
    Object.defineProperty(sparse, 12, { value: 1, enumerable: true, configurable: true });
    sparse.pop();
    const fixed = keep([1, 2, 3]);
    Object.defineProperty(fixed, "length", { value: 2, writable: false });
    return [sparse, fixed, Object.seal(keep([1, 2])), Object.freeze(keep([1, , 3]))];
  },

  arrayCopies(keep) {
    const nested = keep([5, [4, [3, [2]]], 1]);
    const flat = keep(nested.flat(3)).sort((a, b) => a - b);
    return [
      nested.join("-") + nested.toLocaleString(),
      flat.map((x) => x * 2).filter((x) => x > 2).reduce((a, b) => a + b),
      flat.concat(nested).toSpliced(1, 1).toReversed().with(0, 9).flatMap((x) => [x, x]),
      Array.from(keep(flat.entries()), ([index, x]) => index + x),
      [flat.indexOf(3), flat.includes(9), flat.findLast((x) => x < 4), Array.of(...flat)],
    ];
  },

  transitions(keep) {
    const point = keep({ x: 1, y: 2 });
    point.z = 3;
    point.x = 0.5;
    for (let i = 0; i < 20; i++) point["k" + i] = i;
    const other = keep({ a: 1, b: 2, c: 3 });
    Object.defineProperty(other, "b", { enumerable: false });
    Object.defineProperty(other, "c", { get: () => 4 });
    delete other.a;
    other[0] = other.d = 5;
    const { x, ...rest } = point;
    const copy = keep(Object.assign(keep({ ...other }), { x }));
    return [Object.freeze(point), Object.seal(other), Object.preventExtensions(copy), keep(rest)];
  },

  constructors(keep) {
    function Record(n) {
      keep(this).first = n;
      this.second = n;
      this.third = n;
      if (n % 3) this.fourth = n / 2;
    }
    const records = [];
    for (let n = 0; n < 12; n++) records.push(new Record(n));
    return [records, Object.groupBy(records, (each) => each.first % 2), Object.entries(records[1])];
  },

  prototypes(keep) {
    const base = keep({ greet: () => "base", shared: 1 });
    const middle = keep(Object.create(base));
    const leaf = keep(Object.create(middle));
    const seen = [];
    const look = () => {
      for (let i = 0; i < 3; i++) seen.push(leaf.greet() + leaf.shared);
      for (const key in leaf) seen.push(key);
    };
    look();
    middle.greet = () => "middle";
    base.shared = 2;
    look();
    delete middle.greet;
    Object.setPrototypeOf(middle, keep({ greet: () => "other", get shared() { return 3; } }));
    look();
    return [seen, base.isPrototypeOf(leaf), Object.fromEntries([["a", 1], [2, 3]])];
  },

  classes(keep) {
    class Account {
      static count = 0;
      #balance = 0;
      history = keep([]);
      constructor() { keep(this); Account.count++; }
      #note(amount) { this.history.push(amount); }
      deposit(amount) { this.#note((this.#balance += amount)); return this; }
    }
    class Savings extends keep(Account) {
      deposit(amount) { return super.deposit(amount * 2); }
    }
    class List extends Array {}
    return [new Savings().deposit(1).deposit(2), Account.count, keep(new List(1, 2)).map(String)];
  },

  functions(keep) {
    function mapped(a, b) {
      keep(arguments)[0] = b;
      delete arguments[1];
      return a + arguments.length;
    }
    const tag = (strings, ...values) => keep(strings).raw.join() + values;
    const bound = keep(keep(mapped).bind(null, 1));
    mapped.extra = 1;
    let scoped;
    with (keep({ inner: 2 })) scoped = inner++;
    return [bound(2), mapped.apply(null, [3, 4]), tag`a${1}b`, bound.name, scoped, `${tag}`];
  },

  compilation(keep) {
    const sum = keep(new Function("n", "let s = 0; for (let i = 0; i < n; i++) s += i; return s"));
    (0, eval)("var declared = 1; function alsoDeclared() { return declared }");
    const result = [sum(5), sum(3000), eval("var local = 2; local + alsoDeclared()")];
    delete globalThis.declared;
    return result;
  },

  keyedCollections(keep) {
    const map = keep(new Map([[1, "a"], [true, "b"], [NaN, "c"]]));
    const set = keep(new Set("abc"));
    const keys = keep(map.keys());
    keys.next();
    for (let i = 0; i < 40; i++) {
      map.set(BigInt(i), i).delete(BigInt(i - 1));
      set.add(i).delete(i - 2);
    }
    map.getOrInsertComputed("d", () => 4);
    const result = [[...keys].map(String), [...keep(set.union(new Set([1])).difference(map))]];
    set.forEach((each) => set.delete(each));
    map.clear();
    return [result, keep(Map.groupBy([1, 2, 3], (n) => n % 2)).size];
  },

  weakCollections(keep) {
    const key = keep({}), map = keep(new WeakMap()), set = keep(new WeakSet([key]));
    const registry = keep(new FinalizationRegistry(() => {}));
    map.set(key, 1).set(map, 2).set(Symbol(), 3).delete(map);
    registry.register({}, "held", key);
    registry.register(key, "held", key);
    return [map.get(key), set.delete(key), registry.unregister(key), new WeakRef(key).deref()];
  },

  strings(keep) {
    const box = keep({ rope: "" });
    for (let i = 0; i < 12; i++) box.rope += "word ".repeat(8) + i;
    const text = box.rope.slice(30, 60);
    return [
      text.split(" ").map((each) => each.padStart(6).toUpperCase().trim()),
      [text.replaceAll("o", "$&0"), [..."é\u{1F600}"].length, "é".normalize("NFD").length],
      ["a".localeCompare("B"), keep(new String("ab")).bold(), String.fromCodePoint(0x3c0)],
      decodeURI(encodeURI(text)) + decodeURIComponent(encodeURIComponent("π")),
      unescape(escape(text)) + Symbol.keyFor(Symbol.for("key")) + keep(new Boolean(1)),
    ];
  },

  patterns(keep) {
    const words = keep(/(?<first>\p{L})(\w*)/dgu), text = "one two three";
    return [
      keep(words.exec(text)).indices.groups.first,
      [...keep(text.matchAll(words))].map((each) => each[2]),
      text.replace(words, (_, first, rest) => rest + first) + RegExp.$1,
      [text.split(/(?<=e+)\s/), keep(new RegExp("(a*)*b", "y")).compile("t(w|h)+", "i").test(text)],
    ];
  },

  numbers() {
    return [
      [(1234.5678).toFixed(2), (0.1).toString(3), (1e21).toPrecision(4), (12345.6).toLocaleString()],
      [Number("0x1f"), parseFloat("1e3px"), parseInt("zz", 36), isNaN("x"), isFinite(Infinity)],
      [Math.hypot(3, 4), Math.sumPrecise([0.1, 0.2]), Math.random() < 1, Math.fround(0.1)],
      [BigInt.asIntN(64, 3n ** 200n).toString(7), `${10n ** 30n / 7n}`],
    ];
  },

  dates(keep) {
    const date = keep(new Date("2024-03-10T12:00:00Z"));
    date.setMonth(10, 31);
    date.setUTCHours(25);
    return [date, date.toString(), date.toLocaleString(), Date.parse("March 7, 1999 10:00 GMT")];
  },

  intl(keep) {
    const prices = keep(new Intl.NumberFormat("de", { style: "currency", currency: "EUR" }));
    const days = keep(new Intl.DateTimeFormat("ja", { dateStyle: "long", timeZone: "Asia/Tokyo" }));
    const segments = keep(new Intl.Segmenter("en", { granularity: "word" }).segment("It's 3.5 m"));
    return [
      [prices.format(1234.5), prices.formatToParts(-1), days.formatRange(0, 1e10)],
      [[...segments].map((each) => each.segment), segments.containing(6).index],
      keep(["z", "ä", "a10", "a9"]).sort(new Intl.Collator("sv", { numeric: true }).compare),
      [new Intl.PluralRules("pl").select(5), new Intl.ListFormat("es").format(["a", "i"])],
      [`${new Intl.Locale("zh-TW").maximize()}`, new Intl.DurationFormat().format({ hours: 2 })],
    ];
  },

  temporal(keep) {
    const start = keep(Temporal.ZonedDateTime.from("2024-03-09T12:00[America/New_York]"));
    const end = keep(start.add({ months: 1, hours: 5 }));
    return [
      [start.until(end, { largestUnit: "weeks" }), start.getTimeZoneTransition("next")],
      [end.toPlainDate().withCalendar("chinese").monthCode, end.toLocaleString("fr")],
    ];
  },

  json(keep) {
    const text = '{"a": [1, {"b": 2.5, "c": null}], "d": {"e": "\\u03c0", "1": true}}';
    const revived = keep(JSON.parse(text, (_, value) => keep(value)));
    return [keep(JSON.parse(text)), JSON.stringify(revived, null, 2), JSON.rawJSON("1e400")];
  },

  errors(keep) {
    const kinds = [Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
    const errors = kinds.map((Kind) => keep(new Kind("message", { cause: 1 })));
    const plain = keep({});
    Error.captureStackTrace(plain);
    try {
      null.property;
    } catch (error) {
      errors.push(keep(error), new AggregateError(errors), new SuppressedError(1, 2));
    }
    return [errors.map((each) => each.stack.split("\n")[0]), typeof plain.stack];
  },

  buffers(keep) {
    const buffer = keep(new ArrayBuffer(16, { maxByteLength: 64 }));
    const bytes = keep(new Uint8Array(buffer)), words = keep(new Int32Array(buffer, 8, 2));
    const view = keep(new DataView(buffer));
    view.setFloat64(0, 1.5);
    buffer.resize(32);
    words.fill(-2);
    bytes.copyWithin(16, 4).sort();
    buffer.resize(12);
    const hex = bytes.toHex();
    const moved = keep(new Uint16Array(keep(buffer.transfer(8))));
    return [hex, moved.map((x) => x + 1), words.length, keep(Uint8Array.fromBase64("AQID"))];
  },

  typedArrays(keep) {
    const kinds = [Int8Array, Uint8ClampedArray, Int16Array, Uint32Array, Float16Array, Float32Array];
    const source = keep(Float64Array.of(3.5, -1, 300));
    const big = keep(new BigInt64Array(keep(BigUint64Array.of(2n ** 63n, 1n)).buffer));
    return [kinds.map((Kind) => keep(Kind.from(source)).reverse().subarray(1).join()), `${big}`];
  },

  atomics(keep) {
    const shared = keep(new SharedArrayBuffer(8, { maxByteLength: 16 }));
    const cells = keep(new Int32Array(shared));
    Atomics.add(cells, 0, 2);
    shared.grow(16);
    Atomics.compareExchange(cells, 3, 0, 7);
    const waiting = Atomics.waitAsync(cells, 2, 0).value;
    const woken = Atomics.notify(cells, 2);
    return waiting.then((outcome) => [outcome, woken, Atomics.wait(cells, 1, 0, 0), cells]);
  },

  proxies(keep) {
    const target = keep({ a: 1 }), trapped = [];
    const handler = new Proxy({}, {
      get: (_, trap) => (...rest) => (trapped.push(trap), Reflect[trap](...rest)),
    });
    const proxy = new Proxy(target, handler), list = new Proxy(keep([1, 2]), handler);
    proxy.b = proxy.a + ("a" in proxy);
    delete proxy.a;
    list.unshift(list.pop());
    Proxy.revocable(target, {}).revoke();
    return [Object.keys(proxy), list, trapped];
  },

  generators(keep) {
    function* count(limit) {
      try {
        for (let i = 0; i < limit; i++) yield i;
      } finally {
        yield* keep([-1].values());
      }
    }
    const stopped = keep(count(9));
    stopped.next();
    const helper = keep(keep(keep(count(6)).drop(1).filter((n) => n % 2)).flatMap((n) => [n, n]));
    const joined = keep(Iterator.concat(keep("ab"[Symbol.iterator]()), keep(count(1))));
    return [stopped.return(), stopped.next(), helper.toArray(), [...Iterator.from(joined).take(9)]];
  },

  promises(keep) {
    const { promise, resolve } = Promise.withResolvers();
    const chained = keep(keep(promise).then((x) => x + 1).finally(() => {}));
    const failed = keep(Promise.reject(1).catch((x) => x));
    queueMicrotask(() => resolve({ then: (next) => next(1) }));
    return keep(Promise.all([chained, Promise.any([failed]), Promise.allSettled([2, failed])]));
  },

  async asyncFunctions(keep) {
    async function* slowly() {
      yield await 1;
      yield* [Promise.resolve(2), 3];
    }
    const seen = keep([]);
    for await (const each of keep(slowly())) seen.push(each);
    return [seen, await Array.fromAsync(keep(slowly()))];
  },

  async disposal(keep) {
    const order = keep([]);
    {
      using first = keep(new DisposableStack());
      await using second = keep(new AsyncDisposableStack());
      first.defer(() => order.push(1));
      second.use(keep(first.move()));
      second.adopt(2, async (n) => order.push(n));
    }
    return order;
  },

  async modules(keep) {
    const [cycle, awaiting] = [await import("cycle.mjs"), await import("awaiting.mjs")];
    return [keep(cycle).sum(), keep(awaiting).default];
  },

  host(keep) {
    const url = keep(new URL("../b?x=1#f", "https://example.com/a/c"));
    keep(url.searchParams).append("y", "π");
    url.port = 8080;
    keep(new URLSearchParams("b=2&a=1")).sort();
    const decoder = keep(new TextDecoder());
    clearTimeout(setTimeout(() => {}, 1e6));
    clearInterval(setInterval(() => {}, 1e6));
    console.log("%s", url.href, keep({ map: new Map([[1, [2]]]) }));
    return [
      [url.href, atob(btoa("text")), decoder.decode(new TextEncoder().encode("π"))],
      keep(structuredClone({ list: [1, new Date(0)], set: new Set([1]) })),
      [keep(new DOMException("message", "AbortError")).code, crypto.randomUUID().length],
      [performance.now() >= 0, self.undefined, callback([1, { a: 2 }])],
    ];
  },

  webEvents() {
    const seen = [], target = new EventTarget(), controller = new AbortController();
    target.addEventListener("a", (event) => seen.push(event.detail), controller);
    target.dispatchEvent(new CustomEvent("a", { detail: 1 }));
    controller.abort();
    target.dispatchEvent(new Event("a"));
    performance.clearMarks(performance.mark("a").name);
    const interfaces = [
      AbortSignal, BroadcastChannel, MessageEvent, MessagePort, Navigator, Performance,
      PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver,
      PerformanceObserverEntryList, PerformanceResourceTiming, QuotaExceededError,
    ];
    return [seen, navigator.language, interfaces.map((each) => each.name)];
  },

  async webStreams() {
    const steps = [
      new TextEncoderStream(), new CompressionStream("gzip"), new DecompressionStream("gzip"),
      new TransformStream({}, new CountQueuingStrategy({ highWaterMark: 1 })), new TextDecoderStream(),
    ];
    let text = "";
    await steps
      .reduce((stream, step) => stream.pipeThrough(step), ReadableStream.from(["a", "π"]))
      .pipeTo(new WritableStream({ write: (chunk) => void (text += chunk) }));
    const interfaces = [
      ByteLengthQueuingStrategy, ReadableByteStreamController, ReadableStreamBYOBReader,
      ReadableStreamBYOBRequest, ReadableStreamDefaultController, ReadableStreamDefaultReader,
      TransformStreamDefaultController, WritableStreamDefaultController, WritableStreamDefaultWriter,
    ];
    return [text, interfaces.map((each) => each.name)];
  },

  async webMessages() {
    const body = new FormData(), { port1, port2 } = new MessageChannel();
    body.append("a", new File([new Blob(["b"])], "c"));
    const form = await new Request("data:,", { method: "POST", body }).formData();
    port1.postMessage(await form.get("a").text());
    const { data } = await new Promise((resolve) => (port2.onmessage = resolve));
    port2.close();
    const response = await fetch("data:,d", { headers: new Headers({ e: "f" }) });
    const digest = await crypto.subtle.digest("SHA-1", await response.bytes());
    const interfaces = [Crypto, CryptoKey, Response, SubtleCrypto];
    return [data, new Uint8Array(digest)[0], interfaces.map((each) => each.name)];
  },

  // It stores past its first page once it has grown, calls through its table, and catches.
  async webAssembly(keep) {
    const bytes = Uint8Array.fromHex(
      "0061736d01000000010f0360000060017f017f60027f7f017f020c0103656e76046661696c00000303020102" +
      "04040170000405030100010721040372756e0001066469766964650002066d656d6f72790200057461626c65" +
      "01000909010041000b030001020a2e021600410140001a06401000190b410c200041021302000b1500418080" +
      "04200020016e360000418080042800000b0b06010041000b00",
    );
    const fail = () => { throw 1; };
    const { instance } = await WebAssembly.instantiate(bytes, { env: { fail } });
    const { run, memory, table } = keep(instance).exports;
    const before = keep(new Uint8Array(memory.buffer));
    const results = [run(3), run(4), before.length, table.grow(1), table.get(1).name];
    try {
      run(0);
    } catch (error) {
      results.push(keep(error).message, keep(new Uint8Array(memory.buffer, 65536, 4))[0]);
    }
    return results;
  },

  async nodeModules(keep) {
    const { Buffer, fs, path, stream, util, vm, zlib, async_hooks } = await import("node.mjs");
    const packed = keep(zlib.gzipSync(Buffer.from("68c3a9", "hex")));
    const chunks = await stream.Readable.from([packed]).pipe(zlib.createGunzip()).toArray();
    const storage = new async_hooks.AsyncLocalStorage();
    return [
      [`${Buffer.concat(chunks)}`, path.join("a", "../b"), util.inspect(keep({ a: [1] }))],
      await storage.run(1, async () => (await 0, storage.getStore())),
      await fs.promises.readFile("a").catch((error) => error.code),
      vm.runInNewContext("a + 1", keep({ a: 1 })),
    ];
  },
};
