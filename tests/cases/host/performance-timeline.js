// Marks, measures and those who observe them.
const observer = new PerformanceObserver((list) => {
  console.log(list.getEntries().map((entry) => `${entry.entryType} ${entry.name}`));
  observer.disconnect();
});
observer.observe({ entryTypes: ["measure", "function"] });

performance.mark("b", { startTime: 10 });
console.log(performance.mark("a", { startTime: 4, detail: { n: 1 } }));
console.log(performance.measure("a to b", "a", "b").toJSON());
console.log(performance.measure("back", { end: "b", duration: 3 }).startTime);
console.log(performance.getEntriesByType("mark").map(({ name }) => name));
console.log(performance.timerify(Math.max)(1, 2));
performance.clearMarks("a");
try {
  performance.measure("gone", "a");
} catch (error) {
  console.log(error.name, error.message);
}

const histogram = process.getBuiltinModule("perf_hooks").createHistogram();
for (const value of [1, 5, 5, 9, 100, 12345, 1e7]) histogram.record(value);
const { min, max, mean, count, percentiles } = histogram;
console.log(min, max, mean, count, histogram.percentile(80), percentiles);
