// The list of findings. Sites with one cause stand together, under the line that made them slow.
import { FocusGroup, count, element, groupBy, markOnly, plural, scrollWithin } from "./dom.js";
import { toneOf } from "./source.js";

const weightOf = (finding) => finding.slowAccesses ?? finding.calls;
const totalOf = (sites) => sites.reduce((sum, site) => sum + site.slowAccesses, 0);
export const shortLabel = ({ label }) => label.split(/[\\/]/).at(-1);

/** Each is a title, the line that is to blame if one is, and its findings. */
function groupsOf(sites, falls) {
  const keyOf = (cause, place) => JSON.stringify([cause, place?.file, place?.line]);
  const fallsAt = groupBy(falls, (fall) => keyOf("dictionary mode", fall));
  const sitesAt = groupBy(sites, (site) => keyOf(site.cause, site.blamed));
  const groups = [...new Set([...sitesAt.keys(), ...fallsAt.keys()])].map((key) => {
    const [fell, slow] = [fallsAt.get(key) ?? [], sitesAt.get(key) ?? []];
    const title = slow[0]?.cause ?? "dictionary mode";
    return {
      title,
      blamed: fell[0] ?? slow[0].blamed,
      findings: [...fell, ...slow],
      total: totalOf(slow),
    };
  });
  return groups.sort((a, b) => b.total - a.total);
}

function sectionsOf({ sites, falls, calls }) {
  const slow = sites.filter((site) => site.cause);
  const among = (findings, actionable) => findings.filter((each) => each.actionable === actionable);
  const callGroup = (title, findings) => (findings.length ? [{ title, findings }] : []);
  return [
    ["To fix, by slow accesses", groupsOf(among(slow, true), among(falls, true))],
    ["Calls", callGroup("several targets", among(calls, true))],
    [
      "Nothing to change",
      [
        ...groupsOf(among(slow, false), among(falls, false)),
        ...callGroup("calls that V8 can inline", among(calls, false)),
      ],
    ],
  ].filter(([, groups]) => groups.length);
}

export class FindingList {
  #buttons = new Map();

  /** `select` is also told whether the reader is only passing through, with the arrow keys. */
  constructor(data, select, onSearch) {
    this.select = select;
    this.most = [...data.sites, ...data.falls].reduce(
      (most, each) => Math.max(most, each.slowAccesses),
      1,
    );
    const sections = sectionsOf(data);
    this.first = sections[0]?.[1][0].findings[0];
    this.none = element("p", "empty");
    this.node = element(
      "div",
      { id: "findings", class: "scroll" },
      sections.map(([title, groups]) =>
        element(
          "section",
          "",
          element("h2", "", title),
          groups.map((group) => this.#group(group)),
        ),
      ),
      this.none,
    );
    const label = "Search by function, file or cause";
    const oninput = () => {
      this.filter(this.search.value);
      onSearch();
    };
    this.search = element("input", {
      id: "search",
      type: "search",
      placeholder: label,
      "aria-label": label,
      oninput,
    });
    const findings = new Map([...this.#buttons].map(([finding, button]) => [button, finding]));
    this.focus = new FocusGroup(this.node, ".finding", (button) =>
      select(findings.get(button), true),
    );
    this.filter("");
  }

  #group({ title, blamed, findings }) {
    const place =
      blamed && element("span", { class: "faint", title: blamed.label }, shortLabel(blamed));
    const heading = element("h3", "", element("span", "", title), place);
    return element(
      "div",
      "group",
      heading,
      findings.map((finding) => this.#button(finding)),
    );
  }

  #button(finding) {
    const { rule, targets } = finding;
    const name = rule
      ? rule.toLowerCase().replaceAll("_", " ")
      : `${finding.expression}${targets ? "()" : ""}`;
    const detail = rule
      ? plural(finding.objects, "object")
      : `${finding.action}${finding.function && ` in ${finding.function}`}`;
    const bar = !targets && element("span", "bar");
    if (bar) bar.style.width = `${(100 * finding.slowAccesses) / this.most}%`;
    const button = element(
      "button",
      { class: `finding ${toneOf(finding)}`, tabindex: -1, onclick: () => this.select(finding) },
      element(
        "span",
        "",
        element("code", "", name),
        element("span", "number", count(weightOf(finding))),
      ),
      element(
        "span",
        "faint",
        element("span", "", detail),
        element("span", "where", shortLabel(finding)),
      ),
      bar,
    );
    this.#buttons.set(finding, button);
    return button;
  }

  /** Keeps the findings that have every word. */
  filter(query) {
    if (this.search.value !== query) this.search.value = query;
    const words = query.toLowerCase().split(/\s+/);
    for (const [finding, button] of this.#buttons) {
      const { label, expression, cause, state } = finding;
      const text = [
        label,
        finding.function,
        expression,
        cause,
        state,
        finding.rule && "dictionary mode",
      ]
        .join(" ")
        .toLowerCase();
      button.hidden = !words.every((word) => text.includes(word));
    }
    for (const part of this.node.querySelectorAll(".group, section")) {
      part.hidden = !part.querySelector(".finding:not([hidden])");
    }
    this.none.hidden = this.focus.items.length > 0;
    this.none.textContent = this.#buttons.size ? "No finding matches." : "No findings.";
    this.focus.setStop(this.node.querySelector(".selected:not([hidden])") ?? undefined);
  }

  show(finding) {
    const button = this.#buttons.get(finding);
    markOnly(this.node, "selected", button ? [button] : []);
    for (const each of this.node.querySelectorAll("[aria-current]")) each.ariaCurrent = null;
    if (!button || button.hidden) return;
    button.ariaCurrent = "true";
    this.focus.setStop(button);
    scrollWithin(this.node, button);
  }
}
