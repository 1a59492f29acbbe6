// Links the panes: a finding selects its maps, and a map its layout and the line that made it.
import { Diagnosis } from "./diagnosis.js";
import { badge, count, element, groupBy, link, plural } from "./dom.js";
import { FindingList } from "./findings.js";
import { drawLayout } from "./layout.js";
import { SourcePane, toneOf } from "./source.js";
import { TreePane, linkMaps } from "./tree.js";

const LISTED_USERS = 12;
const DICTIONARY =
  "An object in dictionary mode keeps its properties in a hash table, so no cache knows where they are.";

export class Report {
  #finding = null;
  #map = null; // The one that the reader has chosen, if any.

  /** `onNavigate` gets each new address, and whether it should replace the last in the history. */
  constructor(data, onNavigate = () => {}) {
    Object.assign(this, { data, onNavigate, maps: linkMaps(data.maps) });
    const all = [...data.sites, ...data.falls, ...data.calls];
    this.byAddress = new Map(all.map((finding) => [finding.address, finding]));
    const uses = data.sites.flatMap((site) => site.maps.map(({ id }) => ({ id, site })));
    this.users = groupBy(uses, ({ id }) => id);

    const select = (finding, isPassing) => this.#go(finding, isPassing);
    const chooseMap = (id) => this.#choose(this.maps.get(id));
    this.list = new FindingList(data, select, () => this.#announce(true));
    this.source = new SourcePane(data, select);
    this.diagnosis = new Diagnosis(data, { reveal: (place) => this.#reveal(place), chooseMap });
    this.tree = new TreePane("tree", (map) => this.#choose(map));
    this.layout = element("div", { id: "layout", class: "scroll layout" });
    this.treeNote = element("small", { id: "tree-note" });
    this.layoutNote = element("small", { id: "layout-note" });
    const pane = (id, title, note, body) =>
      element(
        "section",
        { id, class: "pane" },
        element("div", "title", element("h2", "", title), note),
        body,
      );
    this.node = element(
      "div",
      "report",
      element(
        "div",
        "panes",
        this.#header(),
        element(
          "nav",
          { id: "list", class: "pane", "aria-label": "Findings" },
          this.list.search,
          this.list.node,
        ),
        this.diagnosis.node,
        pane("code", "Source", data.sources.length > 0 && this.source.chooser, this.source.node),
        pane("transitions", "Transition tree", this.treeNote, this.tree.node),
        pane("object", "Object layout", this.layoutNote, this.layout),
      ),
    );
  }

  /** Call it once `node` is in the document. */
  open(address = "") {
    const wanted = new URLSearchParams(address);
    this.list.filter(wanted.get("search") ?? "");
    const finding =
      this.byAddress.get(wanted.get("finding")) ?? this.list.first ?? this.data.sites[0];
    if (!finding) {
      this.diagnosis.say("The script accessed no property.");
      if (this.data.ending?.place) this.source.revealPlace(this.data.ending.place);
      return;
    }
    this.#show(finding);
    this.#map = (wanted.has("map") && this.maps.get(+wanted.get("map"))) || null;
    if (this.#map) this.#showMap(this.#map, true);
    if (wanted.has("finding")) this.diagnosis.node.scrollIntoView({ block: "nearest" });
  }

  #header() {
    const { summary, states, falls, ending } = this.data;
    const ran = `${plural(summary.accesses, "property access")} at ${plural(summary.sites, "site")}, `;
    const hidden = summary.excluded > 0 && `; ${plural(summary.excluded, "finding")} excluded`;
    const terms = [
      ...Object.entries(states).map(([state, text]) => [
        state,
        `${count(summary[state])} ${state}`,
        text,
      ]),
      ["dictionary", `${count(falls.length)} to dictionary mode`, DICTIONARY],
    ];
    const legend = element(
      "details",
      { id: "legend" },
      element(
        "summary",
        "",
        terms.map(([tone, name]) => badge(tone, name)),
        element("span", "link", "What do these mean?"),
      ),
      element(
        "p",
        "",
        "A site is one access in the source. A map is the layout that like objects share.",
      ),
      terms.map(([tone, , text]) => element("p", `term ${tone}`, text)),
    );
    const slow = element("b", "", `${count(summary.slow_accesses)} slow`);
    const title = element("h1", "", "shapeling ", element("span", "", "explain"));
    return element(
      "header",
      "",
      title,
      element("p", { id: "summary" }, ran, slow, hidden),
      legend,
      ending && this.#ending(ending),
    );
  }

  #ending({ outcome, message, place }) {
    return element(
      "p",
      { id: "ending", class: "megamorphic", role: "alert" },
      element("b", "", `The run ${outcome}`),
      place && [" at ", this.diagnosis.link(place)],
      message && [": ", element("code", "", message)],
      ". This report covers only what ran before that.",
    );
  }

  #announce(replaces) {
    const parts = {
      finding: this.#finding?.address,
      map: this.#map?.id,
      search: this.list.search.value,
    };
    const given = Object.entries(parts).filter(([, value]) => value);
    const address = `${new URLSearchParams(given)}`.replaceAll("%3A", ":").replaceAll("%2F", "/");
    this.onNavigate(address, replaces);
  }

  #go(finding, isPassing = false) {
    const hadFocus = this.layout.contains(document.activeElement);
    this.#show(finding);
    this.#announce(isPassing);
    if (hadFocus) this.diagnosis.node.querySelector("button").focus({ preventScroll: true });
    // On a narrow screen the panes are one below another.
    if (!isPassing) this.diagnosis.node.scrollIntoView({ block: "nearest" });
  }

  #choose(map) {
    this.#map = map;
    this.#showMap(map, true);
    this.#announce(true);
  }

  #reveal(place) {
    this.source.revealPlace(place);
    this.source.node.scrollIntoView({ block: "nearest" });
  }

  #show(finding) {
    [this.#finding, this.#map] = [finding, null];
    this.list.show(finding);
    this.source.revealFinding(finding);
    this.diagnosis.show(finding);
    for (const { parentNode } of [this.tree.node, this.layout])
      parentNode.className = `pane ${toneOf(finding)}`;
    const seen = (finding.maps ?? []).filter(({ id }) => id !== null);
    if (seen.length) {
      const isPruned = this.tree.draw(
        new Map(seen.map((each) => [this.maps.get(each.id), `${count(each.accesses)}×`])),
      );
      this.treeNote.textContent = `filled maps reached this site${isPruned ? "; other branches are left out" : ""}`;
      this.#showMap(this.maps.get(seen[0].id), false);
      return;
    }
    const primitives = "This site saw only primitives, which have no transitions.";
    this.tree.say(
      finding.rule
        ? "A dictionary has left its transition tree."
        : finding.targets
          ? "A call has targets, not maps."
          : primitives,
    );
    for (const node of [this.treeNote, this.layout, this.layoutNote]) node.replaceChildren();
  }

  #showMap(map, showsOrigin) {
    // What is shown is an object that this very site has met.
    const seen = this.#finding.maps?.find(({ id }) => id === map.id);
    const { madeAt } = seen ?? map;
    const sample = this.data.samples[seen?.sample];
    const hint =
      sample &&
      !this.data.showsValues &&
      element("p", "faint", "Only types are shown. For values, pass --show-values.");
    const tables = drawLayout(map, sample, seen?.location?.replace("adds ", ""));
    this.layout.replaceChildren(...tables, this.#usersOf(map), hint || "");
    this.layoutNote.replaceChildren(`map #${map.id}, `, ...this.diagnosis.madeAt(madeAt));
    this.tree.select(map);
    this.diagnosis.select(map);
    if (showsOrigin) this.source.revealPlace(madeAt);
  }

  #usersOf(map) {
    const users = this.users.get(map.id) ?? [];
    const links = users
      .slice(0, LISTED_USERS)
      .flatMap(({ site }) => [link(site.expression, () => this.#go(site)), " "]);
    const others = users.length > LISTED_USERS && `and ${users.length - LISTED_USERS} more`;
    return element(
      "p",
      "faint users",
      users.length ? ["Seen by ", ...links, others] : "No site saw this map.",
    );
  }
}
