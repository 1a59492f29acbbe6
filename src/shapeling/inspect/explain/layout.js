// An object with a given map, word by word, and the stores that it points to.
/* global element, plural */
/* exported drawLayout */
"use strict";

function descriptorsOf(map) {
  const parts = [map.descriptors];
  for (; map.inherited; map = map.parent) parts.push(map.parent.descriptors);
  return parts.reverse().flat();
}

// `location` is where the selected site finds its property, such as "in-object[2]".
function drawLayout(map, location) {
  const descriptors = descriptorsOf(map);
  const sample = map.sample ?? { properties: [], elements: [], elementCount: 0 };
  const values = new Map(sample.properties);
  const stored = (store) => descriptors.filter((each) => each.store === store);

  function row(place, name, value, className = "") {
    const cells = [place, name, value].filter((text) => text !== null).map((text) => {
      const cell = element("td", "", text);
      cell.title = text;
      return cell;
    });
    if (value === null) cells[1].colSpan = 2;
    return element("tr", place === location ? "hit" : className, ...cells);
  }
  const property = ({ key, store, index, attributes }) =>
    row(index === null ? "accessor" : `${store}[${index}]`, attributes === "WEC" ? key : `${key} [${attributes}]`, values.get(key) ?? "");
  const table = (caption, rows) => (rows.length ? [element("table", "", element("caption", "", caption), ...rows)] : []);
  const rest = (count) => (count > 0 ? [row("…", `${count.toLocaleString("en")} more`, null, "unused")] : []);

  const inObject = stored("in-object").map(property);
  for (let index = inObject.length; index < map.inObject; index++) inObject.push(row(`in-object[${index}]`, "unused", null, "unused"));
  const overflow = stored("properties").map(property);
  const entries = map.isDictionary ? sample.properties.map(([key, value]) => row("entry", key, value)) : [];
  return [
    ...table("The object", [
      row("map", `#${map.id}, prototype of ${map.className}`, null),
      row("properties", map.isDictionary ? "a hash table ↓" : overflow.length ? `${plural(overflow.length, "field")} ↓` : "empty", null),
      row("elements", `${sample.elementCount ? "" : "empty, "}${map.elementsKind}${sample.elementCount ? " ↓" : ""}`, null),
      ...inObject,
    ]),
    ...table("Its properties store", [...overflow, ...entries, ...rest(map.isDictionary ? sample.propertyCount - entries.length : 0)]),
    ...table("Its elements store", [
      ...sample.elements.map(([index, value]) => row(`[${index}]`, value, null)),
      ...rest(sample.elementCount - sample.elements.length),
    ]),
    ...table("Kept in the map's descriptors", stored("descriptor").map(property)),
  ];
}
