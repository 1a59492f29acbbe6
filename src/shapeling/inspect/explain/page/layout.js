// An object with a given map, word by word, and the stores that it points to.
import { count, element, plural } from "./dom.js";

const NO_SAMPLE = { properties: [], propertyCount: 0, elements: [], elementCount: 0 };

export function descriptorsOf(map) {
  const parts = [map.descriptors];
  for (; map.inherited; map = map.parent) parts.push(map.parent.descriptors);
  return parts.reverse().flat();
}

/** Such as "in-object[2]". */
export const placeOf = ({ store, index }) => (index === null ? "accessor" : `${store}[${index}]`);

/** A row is its cells, of which the last takes the room that is left. */
export function table(caption, rows, classOf = () => "") {
  const draw = (cells) => {
    const span = (index) => (index === cells.length - 1 ? { colspan: 4 - cells.length } : "");
    return element(
      "tr",
      classOf(cells),
      cells.map((cell, i) => element("td", span(i), cell)),
    );
  };
  return (
    rows.length > 0 && element("table", "words", element("caption", "", caption), rows.map(draw))
  );
}

/** The row at `location`, such as "in-object[2]", is marked. */
export function drawLayout(map, sample, location) {
  const { properties, propertyCount, elements, elementCount } = sample ?? NO_SAMPLE;
  const values = new Map(properties);
  const descriptors = descriptorsOf(map);
  const stored = (store) =>
    descriptors
      .filter((each) => each.store === store)
      .map((each) => [
        placeOf(each),
        each.attributes === "WEC" ? each.key : `${each.key} [${each.attributes}]`,
        values.get(each.key) ?? "",
      ]);
  const rest = (number) => (number > 0 ? [["…", `${count(number)} more`]] : []);
  const draw = (caption, rows) =>
    table(caption, rows, (cells) =>
      cells[0] === location ? "hit" : cells[1] === "unused" && cells.length === 2 ? "unused" : "",
    );

  const inObject = stored("in-object");
  while (inObject.length < map.inObject) inObject.push([`in-object[${inObject.length}]`, "unused"]);
  const overflow = stored("properties");
  const entries = properties.map((entry) => ["entry", ...entry]);
  const named = overflow.length ? `${plural(overflow.length, "field")} ↓` : "empty";
  return [
    draw("The object", [
      ["map", `#${map.id}, ${map.hasPrototype ? `prototype of ${map.className}` : "no prototype"}`],
      ["properties", map.isDictionary ? "a hash table ↓" : named],
      ["elements", elementCount ? `${map.elementsKind} ↓` : `empty, ${map.elementsKind}`],
      ...inObject,
    ]),
    draw(
      "Its properties store",
      map.isDictionary ? [...entries, ...rest(propertyCount - entries.length)] : overflow,
    ),
    draw("Its elements store", [
      ...elements.map(([index, value]) => [`[${index}]`, value]),
      ...rest(elementCount - elements.length),
    ]),
    draw("Kept in the map's descriptors", stored("descriptor")),
  ].filter(Boolean);
}
