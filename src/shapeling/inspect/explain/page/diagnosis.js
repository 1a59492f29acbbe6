// What is wrong with one finding, and what to change.
import { FocusGroup, badge, count, element, link, markOnly, plural, prose } from "./dom.js";
import { shortLabel } from "./findings.js";

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export class Diagnosis {
  constructor(data, { reveal, chooseMap }) {
    Object.assign(this, { data, reveal, chooseMap });
    const names = data.sources.map(({ name }) => escaped(name));
    this.places = new RegExp(`((?:${names.join("|") || "(?!)"}):\\d+)`);
    this.node = element("section", {
      id: "diagnosis",
      class: "scroll",
      "aria-label": "Diagnosis",
      "aria-live": "polite",
    });
    this.focus = new FocusGroup(this.node, ".seen .name");
  }

  say(text) {
    this.node.replaceChildren(element("p", "faint", text));
  }

  show(finding) {
    const parts = finding.rule
      ? this.#fall(finding)
      : finding.targets
        ? this.#call(finding)
        : this.#site(finding);
    this.node.replaceChildren(...parts.filter(Boolean));
    this.node.scrollTop = 0;
    this.focus.setStop();
  }

  select(map) {
    markOnly(this.node, "selected", this.node.querySelectorAll(`[data-map="${map.id}"]`));
  }

  link(place) {
    return link(shortLabel(place), () => this.reveal(place));
  }

  madeAt(place) {
    return place ? ["made at ", this.link(place)] : ["built in"];
  }

  /** Each `file:line` in it is a link. */
  #prose(text) {
    const placeLink = (label) => {
      const colon = label.lastIndexOf(":");
      return this.link({
        file: label.slice(0, colon),
        line: +label.slice(colon + 1),
        column: 1,
        label,
      });
    };
    return prose(text, (plain) =>
      plain.split(this.places).map((part, i) => (i % 2 ? placeLink(part) : part)),
    );
  }

  #fix({ fix }) {
    return fix && element("p", "fix monomorphic", element("b", "", "Fix: "), this.#prose(fix));
  }

  #heading(finding, facts) {
    const inside = finding.function && ` in ${finding.function}`;
    return [
      element(
        "h3",
        "",
        `${finding.expression}${finding.targets ? "()" : ""} `,
        badge(finding.state, finding.state),
      ),
      element(
        "p",
        "faint",
        `${finding.action}${inside}, `,
        this.link(finding),
        ` · ${facts.join(" · ")}`,
      ),
    ];
  }

  #site(site) {
    const slow = `${count(site.slowAccesses)} of ${plural(site.accesses, "access")} slow`;
    return [
      ...this.#heading(site, [plural(site.mapCount, "map"), slow]),
      site.why && element("p", "", this.#prose(site.why)),
      this.#fix(site),
      site.cause !== "dictionary mode" && element("p", "faint", this.data.states[site.state]),
      ...site.maps.map((seen) => this.#seen(seen)),
      unlisted(site.mapCount - site.maps.length, "more map"),
    ];
  }

  #seen({ id, label, accesses, difference, madeAt }) {
    const onclick = () => this.chooseMap(id);
    const name =
      id === null
        ? element("code", "", label)
        : element("button", { class: "name", tabindex: -1, onclick }, `#${id} ${label}`);
    const differs = difference
      ? [element("b", "", `${difference.kind}: `), ...prose(difference.text), " · "]
      : [];
    return countedRow({ "data-map": id ?? "" }, accesses, name, [
      ...differs,
      ...this.madeAt(madeAt),
    ]);
  }

  #call(call) {
    const row = ({ name, calls, definedAt }) =>
      countedRow(
        {},
        calls,
        element("code", "", name),
        definedAt ? this.link(definedAt) : "built in",
      );
    return [
      ...this.#heading(call, [plural(call.calls, "call")]),
      element("p", "", this.#prose(call.why)),
      this.#fix(call),
      ...call.targets.map(row),
      unlisted(call.targetCount - call.targets.length, "more function"),
    ];
  }

  #fall(fall) {
    const whose = fall.store === "elements" ? "The elements of " : "";
    const key = fall.key === null ? [] : [" (", element("code", "", fall.key), ")"];
    const followed = `. ${plural(fall.slowAccesses, "slow access")} followed.`;
    return [
      element("h3", "", "Fall into dictionary mode"),
      element("p", "faint", this.link(fall)),
      element(
        "p",
        "",
        `${whose}${plural(fall.objects, "object")} fell here because ${fall.why}`,
        key,
        followed,
      ),
      this.#fix(fall),
    ];
  }
}

function countedRow(properties, number, name, detail) {
  const times = element("span", "number", `${count(number)}×`);
  return element(
    "div",
    { class: "seen", ...properties },
    times,
    name,
    element("span", "faint", detail),
  );
}

const unlisted = (number, noun) =>
  number > 0 && element("p", "faint", `And ${plural(number, noun)}.`);
