// Links the panes: a site selects its maps, and a map its layout and the line that made it.
/* global SourcePane, drawLayout, drawTree, element */
"use strict";

const LISTED_FINDINGS = 200;
const LISTED_USERS = 12;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const maps = new Map(data.maps.map((map) => [map.id, { ...map, children: [], sites: [] }]));
for (const map of maps.values()) (map.parent = maps.get(map.parent))?.children.push(map);
for (const site of data.sites) for (const seen of site.maps) maps.get(seen.id)?.sites.push(site);

const source = new SourcePane(byId("source"), data, select);
const buttons = new Map();
let selected = null;

function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
}

function toneOf(finding) {
  return finding.rule || finding.cause === "dictionary mode" ? "dictionary" : finding.state;
}

const where = ({ file, line }) => `${file.split(/[\\/]/).at(-1)}:${line}`;
const prose = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
const badge = (tone, text) => element("span", `badge ${tone}`, text);

function button(className, action, ...children) {
  const node = element("button", className, ...children);
  node.onclick = (event) => {
    event.stopPropagation();
    action();
  };
  return node;
}

function reveal(position) {
  byId("files").value = position.file;
  source.reveal(position);
}

const madeAt = (position) => (position ? ["made at ", button("link", () => reveal(position), where(position))] : ["built in"]);

function listFindings(title, findings, start = 0) {
  const list = byId("findings"), most = Math.max(1, data.sites[0]?.slow_accesses ?? 0, data.falls[0]?.slow_accesses ?? 0);
  const nodes = findings.slice(start, start + LISTED_FINDINGS).map((finding) => {
    const bar = element("span", "bar");
    bar.style.width = `${(100 * finding.slow_accesses) / most}%`;
    const name = finding.rule ? finding.rule.toLowerCase().replaceAll("_", " ") : finding.expression;
    const node = button(`finding ${toneOf(finding)}`, () => select(finding),
      element("span", "", element("code", "", name), element("span", "", finding.slow_accesses.toLocaleString("en"))),
      element("span", "faint", element("span", "", `${finding.kind ?? ""} ${where(finding)}`), element("span", "", finding.cause ?? plural(finding.objects, "object"))), bar);
    buttons.set(finding, node);
    return node;
  });
  const left = findings.length - start - nodes.length;
  if (left) {
    const more = button("link empty", () => more.replaceWith(...listFindings(title, findings, start + LISTED_FINDINGS)), `Show more (${left} left)`);
    nodes.push(more);
  }
  if (!start) list.append(element("h2", "", title), ...(nodes.length ? nodes : [element("p", "empty", "None.")]));
  return nodes;
}

function seenRow(seen) {
  const difference = seen.difference ? [element("b", "", `${seen.difference.kind}: `), ...prose(seen.difference.text), " · "] : [];
  const row = element("div", "seen", element("span", "", `${seen.accesses.toLocaleString("en")}×`),
    element("code", "", seen.id === null ? seen.label : `#${seen.id} ${seen.label}`),
    element("span", "faint", ...difference, ...madeAt(seen.made_at)));
  if (seen.id !== null) {
    row.dataset.map = seen.id;
    row.onclick = () => chooseMap(maps.get(seen.id), true);
  }
  return row;
}

function diagnose(finding) {
  const place = button("link", () => reveal(finding), where(finding));
  const fix = finding.fix ? [element("p", "fix monomorphic", element("b", "", "Fix: "), ...prose(finding.fix))] : [];
  if (finding.rule) {
    const whose = finding.store === "elements" ? "The elements of " : "";
    return [
      element("h3", "", "Fall into dictionary mode"), element("p", "faint", place),
      element("p", "", `${whose}${plural(finding.objects, "object")} fell here because ${finding.why}`,
        ...(finding.key === null ? [] : [" (", element("code", "", finding.key), ")"]), `. ${plural(finding.slow_accesses, "slow access")} followed.`),
      ...fix,
    ];
  }
  const unlisted = finding.map_count - finding.maps.length;
  return [
    element("h3", "", finding.expression, " ", badge(finding.state, finding.state)),
    element("p", "faint", `${finding.kind}${finding.function ? ` in ${finding.function}` : ""}, `, place,
      ` · ${plural(finding.map_count, "map")} · ${finding.slow_accesses.toLocaleString("en")} of ${plural(finding.accesses, "access")} slow`),
    element("p", "", ...prose(finding.why ?? "Its cache holds one map, so an access is one comparison and one read or write.")),
    ...fix, ...finding.maps.map(seenRow), ...(unlisted ? [element("p", "faint", `And ${plural(unlisted, "more map")}.`)] : []),
  ];
}

function select(finding) {
  selected = finding;
  for (const [each, node] of buttons) node.classList.toggle("selected", each === finding);
  source.highlight("selected", []);
  reveal(finding);
  byId("diagnosis").replaceChildren(...diagnose(finding));
  byId("diagnosis").scrollTop = 0;
  const seen = (finding.maps ?? []).filter((each) => each.id !== null);
  const { drawing, pruned } = drawTree(new Map(seen.map((each) => [maps.get(each.id), each.accesses])), (map) => chooseMap(map, true));
  const nothing = finding.rule ? "A dictionary has left its transition tree." : "This site saw only primitives, which have no transitions.";
  byId("tree").replaceChildren(seen.length ? drawing : element("p", "empty", nothing));
  byId("tree-note").textContent = !seen.length ? "" : `filled maps reached ${finding.expression}${pruned ? "; other branches are left out" : ""}`;
  for (const id of ["tree", "layout"]) byId(id).className = `scroll ${toneOf(finding)}`;
  byId("layout").replaceChildren();
  byId("layout-note").textContent = "";
  if (seen.length) chooseMap(maps.get(seen[0].id), false);
}

function chooseMap(map, showOrigin) {
  for (const node of document.querySelectorAll("[data-map]")) node.classList.toggle("selected", node.dataset.map === String(map.id));
  const node = document.querySelector("#tree .selected");
  if (showOrigin) node?.scrollIntoView({ block: "nearest", inline: "nearest" });
  const users = map.sites.slice(0, LISTED_USERS).map((site) => button("link", () => select(site), site.expression));
  const others = map.sites.length - users.length;
  byId("layout").replaceChildren(
    ...drawLayout(map, selected.maps.find((seen) => seen.id === map.id)?.location),
    element("p", "faint", ...(users.length ? ["Seen by ", ...users.flatMap((user) => [user, " "]), others ? `and ${others} more` : ""] : ["No site saw this map."])));
  byId("layout-note").replaceChildren(`map #${map.id}, `, ...madeAt(map.madeAt));
  if (showOrigin && map.madeAt) reveal(map.madeAt);
}

const { summary } = data;
byId("summary").append(`${plural(summary.accesses, "property access")} at ${plural(summary.sites, "site")}, `,
  element("b", "", `${summary.slow_accesses.toLocaleString("en")} slow`));
byId("legend").append(...["monomorphic", "polymorphic", "megamorphic"].map((state) => badge(state, `${summary[state].toLocaleString("en")} ${state}`)),
  badge("dictionary", `${data.falls.length} to dictionary mode`));
for (const [name] of data.sources) byId("files").append(new Option(name, name));
byId("files").onchange = () => source.show(byId("files").value);
const slowSites = data.sites.filter((site) => site.cause);
listFindings("Sites, by slow accesses", slowSites);
listFindings("Falls into dictionary mode", data.falls);
const first = slowSites[0] ?? data.falls[0] ?? data.sites[0];
if (first) {
  select(first);
  addEventListener("resize", () => reveal(selected));
} else {
  byId("diagnosis").append(element("p", "faint", "The script accessed no property."));
}
