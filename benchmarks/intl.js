// Each job prints its name, a digest of what it made, and the seconds of its best round.
const SYLLABLES = "an bé car dö el fa gu ho ik jo ka lü mar no ol pe ri sa tu vi".split(" ");
let seed = 1;
const next = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const word = () => Array.from({ length: 2 + next(3) }, () => SYLLABLES[next(20)]).join("");
const fresh = (make) => Array.from({ length: 10000 }, make);
const names = () => fresh(() => `${word()} ${word()}`);
const amounts = () => fresh(() => next(1e8) / 100);
const collator = new Intl.Collator("de");

// What makes a round's input, which is new each time, and what is done with it.
const JOBS = {
  "number": [amounts, (all) => all.map((n) => n.toLocaleString("de-DE"))],
  "currency": [
    amounts,
    (all) => all.map((n) => n.toLocaleString("de-DE", { style: "currency", currency: "EUR" })),
  ],
  "date": [amounts, (all) => all.map((n) => new Date(n * 1e6).toLocaleDateString("en-GB"))],
  "Collator": [names, (all) => all.sort(collator.compare)],
  "localeCompare": [names, (all) => all.sort((a, b) => a.localeCompare(b))],
};

for (const [name, [prepare, run]] of Object.entries(JOBS)) {
  let best = Infinity;
  let digest = 0;
  for (let round = 0; round < 5; round++) {
    const input = prepare();
    const start = performance.now();
    const output = run(input);
    best = Math.min(best, (performance.now() - start) / 1000);
    for (const char of output.slice(0, 500).join()) digest = (digest * 31 + char.charCodeAt(0)) % 1e9;
  }
  console.log(name, digest, best);
}
