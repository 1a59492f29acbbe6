const r = require("rxjs");
r.interval(1)
  .pipe(
    r.take(6),
    r.mergeMap((x) => r.of(x, x * 10)),
    r.bufferCount(4),
    r.toArray(),
  )
  .subscribe(console.log);
r.firstValueFrom(
  r
    .throwError(() => new Error("x"))
    .pipe(
      r.retry(2),
      r.catchError((e) => r.of(e.message)),
    ),
).then(console.log);
