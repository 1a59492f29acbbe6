// Timers, crypto and performance.
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
console.log(/^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/.test(crypto.randomUUID()), crypto.randomUUID() === crypto.randomUUID());
const words = new BigUint64Array(4);
crypto.getRandomValues(words.subarray(1, 3));
console.log([...words].map(Boolean), crypto.getRandomValues(new Int8Array(0)), `${crypto}`);
for (const array of [new Float32Array(1), new DataView(words.buffer), new Uint16Array(32769)]) show(() => crypto.getRandomValues(array));

show(() => setTimeout('code'));
show(() => queueMicrotask());
for (const id of [undefined, null, {}, 12345]) clearTimeout(id);
const log = [];
const started = performance.now();
setTimeout(() => {
  const elapsed = performance.now() - started;
  console.log(log, elapsed >= 59, Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 1000);
}, 60);
setTimeout(() => log.push('thirty'), '30');
setTimeout(() => { log.push('first'); queueMicrotask(() => log.push('its job')); clearInterval(doomed); });
const doomed = setTimeout(() => log.push('cleared'), 0);
setTimeout(() => log.push('second'), 1);
Promise.resolve().then(() => log.push('promise'));
queueMicrotask(() => log.push('microtask'));
