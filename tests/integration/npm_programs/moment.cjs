const m = require("moment");
require("moment/locale/de");
const d = m.utc("2024-02-29T13:05:00Z");
console.log(
  d.clone().add(1, "y").format("LLLL"),
  d.from(m.utc("2020-01-01")),
  m.duration(98765432).toISOString(),
  m.utc("12/25/1995", "MM/DD/YYYY").locale("fr").format("dddd Do MMMM"),
  d.isoWeek(),
  d,
);
