// Prints a row for each of many uses of Intl. `tools.compare_intl` runs it in two engines.
const locales = process.argv[2].split(",");

const product = (choices) =>
  Object.entries(choices).reduce(
    (all, [name, values]) => all.flatMap((each) => values.map((v) => ({ ...each, [name]: v }))),
    [{}],
  );
const parts = (list) => list.map((part) => Object.values(part).join(":")).join(";");
const _ = undefined;
const widths = ["long", "short", "narrow"];

const NUMBERS = [0, -0, 1, 2, 5, -1.5, 0.00456, 999.9996, 1000, 12345.678, 1e6, 21e6, 9.9e14, 1e17];
const NUMBER_OPTIONS = [
  ...product({ style: ["decimal", "percent"], notation: ["standard", "engineering", "compact"] }),
  { notation: "compact", compactDisplay: "long" },
  ...product({ useGrouping: ["min2", "always"], signDisplay: ["exceptZero"] }),
  ...product({ numberingSystem: ["arab", "deva"], style: ["percent", "currency"], currency: ["USD"] }),
  ...product({
    style: ["currency"],
    currency: ["USD", "EUR", "CHF"],
    currencyDisplay: ["symbol", "narrowSymbol", "code", "name"],
    currencySign: ["standard", "accounting"],
  }),
  ...product({ style: ["currency"], currency: ["JPY", "PLN"], notation: ["compact"] }),
  { style: "currency", currency: "GBP", signDisplay: "always", currencySign: "accounting" },
];
const UNIT_OPTIONS = product({
  style: ["unit"],
  unit: ["percent", "celsius", "day", "mile-per-hour", "gram-per-second", "byte-per-acre"],
  unitDisplay: widths,
});
const RANGES = [[3, 5], [1, 1.0001], [-5, -3], [1000, 5000], [0, 2e6]];

const TIMES = [Date.UTC(2024, 1, 29, 15, 4, 5, 678), Date.UTC(1999, 6, 4, 0, 30), Date.UTC(2023, 3, 1, 12)];
const styles = [_, "full", "long", "medium", "short"];
const DATE_OPTIONS = [
  ...product({ dateStyle: styles, timeStyle: [_, "full", "short"] }),
  ...product({ timeStyle: ["long", "medium"], hourCycle: ["h11", "h12", "h23"] }),
  ...product({
    weekday: [_, "long"],
    year: [_, "numeric"],
    month: ["numeric", "2-digit", "short", "long"],
    day: [_, "numeric"],
  }),
  ...product({ era: widths, year: ["numeric"], month: [_, "short"] }),
  ...product({ hour: ["numeric", "2-digit"], minute: [_, "2-digit"], hour12: [_, true, false] }),
  ...product({ dayPeriod: ["short", "long"], hour: [_, "numeric"] }),
  { weekday: "short" },
  { weekday: "short", hour: "numeric", minute: "numeric" },
  { year: "2-digit", month: "2-digit", day: "2-digit", hour: "2-digit", minute: "2-digit" },
  { year: "numeric", month: "long", day: "numeric", hour: "numeric", timeZoneName: "short" },
  { minute: "2-digit", second: "2-digit", fractionalSecondDigits: 2 },
  { year: "numeric", day: "numeric" },
  { timeZoneName: "long" },
];
const CALENDAR_OPTIONS = product({
  calendar: ["buddhist", "chinese", "ethiopic", "hebrew", "islamic-umalqura", "japanese", "persian", "roc"],
  dateStyle: [_, "full", "short"],
  timeStyle: [_, "short"],
});
const SPANS = [1e3, 6e5, 72e5, 5e7, 864e5, 35 * 864e5, 400 * 864e5];
const ZONES = ["UTC", "America/Los_Angeles", "America/Phoenix", "Europe/Dublin", "Europe/London",
  "Asia/Kolkata", "Australia/Lord_Howe", "Africa/Casablanca", "America/Sao_Paulo", "-03:30"];
const NAMES = {
  language: ["en-GB", "zh-Hant", "sr-Latn-RS", "de-1996", "es-419", "tlh", "xyz-AB"],
  region: ["US", "HK", "419", "AB"],
  script: ["Hans", "Cyrl", "Abcd"],
  currency: ["USD", "CAD", "ABC"],
  calendar: ["gregory", "roc", "ethioaa", "abc"],
  dateTimeField: ["year", "weekOfYear", "dayPeriod", "timeZoneName"],
};
const WORDS = `a A á Á à â ä Ä å Å aa Aa æ ab ă ặ ą b c č ç ch Ch CH cs cz d đ dz dž e é è ê ë ę ə g ğ
  gy h i I ı İ ij j l ł ll lj n ñ ng nj o ö ő ø õ ơ oe œ r ř s š ş ß ss sz t þ th u ü ű ư ue v w x y z
  ž ż cote côte coté côté co-op coop 1 02 10 ½ $ _ - . α ά Ω а е ё є и і ї й ґ г ў я א ב ا أ آ ب ة ت پ
  ی ي क क़ क्ष ह অ ক க ஃ ก เก กา ข ა あ ア ぁ か が カー かあ 一 阿 中 亜 人 漢 가 각 나 ㄅ 😀`.split(/\s+/);

function* rows(locale) {
  const numbers = (options) => {
    const format = new Intl.NumberFormat(locale, options);
    return [...NUMBERS.map(format.format), parts(format.formatToParts(-1234.5))];
  };
  const dates = (options) => {
    const format = new Intl.DateTimeFormat(locale, { timeZone: "UTC", ...options });
    // Some locales' dates have a year of weeks, whose parts crash Node.
    return [...TIMES.map(format.format), options.hour ? parts(format.formatToParts(TIMES[0])) : ""];
  };
  for (const options of NUMBER_OPTIONS) yield ["number", options, numbers];
  for (const options of UNIT_OPTIONS) yield ["unit", options, numbers];
  for (const options of [...NUMBER_OPTIONS.slice(0, 7), NUMBER_OPTIONS[13], UNIT_OPTIONS[6]]) {
    const range = (ends) => parts(new Intl.NumberFormat(locale, options).formatRangeToParts(...ends));
    yield ["numberRange", options, () => RANGES.map(range)];
  }
  for (const options of DATE_OPTIONS) yield ["date", options, dates];
  for (const options of CALENDAR_OPTIONS) yield ["calendar", options, dates];
  for (const options of DATE_OPTIONS.filter((each, index) => index % 2 === 0)) {
    const ranges = () => {
      const format = new Intl.DateTimeFormat(locale, { timeZone: "UTC", ...options });
      return SPANS.map((span) => format.formatRange(TIMES[1], TIMES[1] + span));
    };
    yield ["dateRange", options, ranges];
  }
  const zoneStyles = ["short", "long", "shortOffset", "longOffset", "shortGeneric", "longGeneric"];
  for (const options of product({ timeZoneName: zoneStyles })) {
    const names = (timeZone) =>
      TIMES.slice(0, 2).map((time) => new Date(time).toLocaleDateString(locale, { ...options, timeZone }));
    yield ["zone", options, () => ZONES.flatMap(names)];
  }
  for (const options of product({ type: ["cardinal", "ordinal"] })) {
    const select = (n) => new Intl.PluralRules(locale, options).select(n);
    yield ["plural", options, () => [...NUMBERS.slice(0, -2), 3, 4, 6, 11, 12, 22, 101, 0.1].map(select)];
  }
  for (const options of product({ style: widths, numeric: ["always", "auto"] })) {
    const spans = product({ n: [-2, -1, 0, 1, 5, 1234.5], unit: ["second", "day", "quarter"] });
    const format = ({ n, unit }) => new Intl.RelativeTimeFormat(locale, options).format(n, unit);
    yield ["relative", options, () => spans.map(format)];
  }
  for (const options of product({ type: ["conjunction", "disjunction", "unit"], style: widths })) {
    const format = (items) => new Intl.ListFormat(locale, options).format(items);
    yield ["list", options, () => ["ai", "abo", "abcd"].map(format)];
  }
  for (const options of product({ type: Object.keys(NAMES), style: widths })) {
    const of = (code) => new Intl.DisplayNames(locale, options).of(code);
    yield ["name", options, () => NAMES[options.type].map(of)];
  }
  for (const options of product({ style: [...widths, "digital"] })) {
    const format = (duration) => new Intl.DurationFormat(locale, options).format(duration);
    const durations = [{ years: 1, days: 2, hours: 3, seconds: 4, milliseconds: 50 }, { minutes: -5 }];
    yield ["duration", options, () => durations.map(format)];
  }
  const orders = [{}, { usage: "search" }, { caseFirst: "upper" }, { ignorePunctuation: true, numeric: true }];
  for (const options of [...orders, ...product({ sensitivity: ["base", "accent", "case"] })]) {
    yield ["sort", options, () => WORDS.toSorted(new Intl.Collator(locale, options).compare)];
  }
}

for (const locale of locales) {
  for (const [area, options, make] of rows(locale)) {
    console.log(`${area} ${locale} ${JSON.stringify(options)}\t${make(options).join(" | ")}`);
  }
}
