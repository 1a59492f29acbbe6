// What the matrix leaves out. The .out is from Node 26.
const show = (make) => {
  try { console.log(JSON.stringify(make())); } catch (error) { console.log(`${error}`); }
};
const parts = (list) => list.map((part) => Object.values(part).join(":")).join(" | ");
const numbers = (locale, options) => new Intl.NumberFormat(locale, options);
const dates = (locale, options) => new Intl.DateTimeFormat(locale, { timeZone: "UTC", ...options });
const time = Date.UTC(2024, 1, 29, 15, 4, 5, 678);

show(() => [1234567.8915, -0, 1.005, 1e21, NaN, 10n ** 30n + 1n].map((n) => n.toLocaleString("en", { maximumFractionDigits: 2 })));
show(() => numbers("en", { maximumFractionDigits: 20 }).format("12345678901234567890.12345678901234567891"));
show(() => [999999, 1000, 1e15].map(numbers("fr", { notation: "compact", compactDisplay: "long" }).format));
show(() => numbers("de-CH", { style: "currency", currency: "CHF", roundingIncrement: 5 }).format(-11.28));
show(() => parts(numbers("ar-EG", { style: "currency", currency: "USD" }).formatToParts(-1.5)));
show(() => [[3, 5], [2.9, 3.1]].map((ends) => numbers("en", { style: "currency", currency: "USD", maximumFractionDigits: 0 }).formatRange(...ends)));
show(() => numbers("pl", { style: "unit", unit: "megabyte-per-second", unitDisplay: "long" }).formatRange(1, 5));
show(() => numbers("en-u-nu-adlm").format(12.5));
show(() => [1234.5, new Date(time)].toLocaleString("de", { timeZone: "UTC" }));

show(() => ["he-u-ca-hebrew", "ja-u-ca-japanese", "zh-u-ca-chinese", "fa", "th"].map((each) => dates(each, { dateStyle: "long", timeStyle: "short" }).format(time)));
show(() => dates("ja-u-ca-japanese", { dateStyle: "long" }).format(Date.UTC(2019, 5, 1)));
show(() => dates("en", { era: "long", year: "numeric" }).format(Date.UTC(-43, 2, 15)));
show(() => dates("de", { minute: "2-digit", second: "2-digit", fractionalSecondDigits: 2 }).format(time));
show(() => [12, 12.5, 19, 23].map((hours) => dates("en", { dayPeriod: "long", hour: "numeric", minute: "numeric" }).format(hours * 36e5)));
show(() => ["h11", "h12", "h23", "h24"].map((hourCycle) => dates("en-150", { timeStyle: "short", hourCycle }).format(0)));
show(() => parts(dates("en", { dateStyle: "medium", timeStyle: "short" }).formatRangeToParts(time, time + 72e5)));
show(() => ["short", "long", "longOffset", "shortGeneric", "longGeneric"].map((timeZoneName) =>
  ["Europe/Dublin", "America/Phoenix", "Asia/Kathmandu"].map((timeZone) => dates("en", { timeZone, timeZoneName }).formatToParts(time).at(-1).value)));
show(() => dates("ko", { hour: "numeric", weekday: "short" }).resolvedOptions());

show(() => new Intl.ListFormat("es").format(["Suiza", "Italia"]));
show(() => new Intl.PluralRules("sl").selectRange(102, 201));
show(() => parts(new Intl.RelativeTimeFormat("ru").formatToParts(-1234.5, "hours")));
show(() => ["sr-Latn-RS", "xyz"].map((code) => new Intl.DisplayNames("fr", { type: "language" }).of(code)));
show(() => new Intl.DurationFormat("da", { style: "digital" }).format({ hours: -1, seconds: -2, milliseconds: -30 }));
show(() => [new Intl.Locale("ar-EG").getWeekInfo(), new Intl.Locale("ar").getTextInfo(), new Intl.Locale("en-NZ").getTimeZones()]);
show(() => [Intl.Collator.name, new Intl.Locale("de").constructor.name, `${Object(Intl)}`]);

show(() => numbers("en_US"));
show(() => numbers("en", { style: "unit", unit: "furlong" }));
show(() => "a".localeCompare("b", "en", { usage: "x" }));
show(() => dates("en", { timeZone: "Mars/Olympus" }));
show(() => dates("en").format(NaN));
show(() => Intl.Locale("en"));
