// The page of `explain --html`. Its address says what is selected, so links and Back work.
import { Report } from "./report.js";

const report = new Report(
  JSON.parse(document.getElementById("data").textContent),
  (address, replaces) => {
    const isSame = location.hash === `#${address}`;
    history[replaces || isSame ? "replaceState" : "pushState"](null, "", `#${address}`);
  },
);
const openAddress = () => report.open(location.hash.slice(1));
document.querySelector("main").append(report.node);
addEventListener("popstate", openAddress);
openAddress();
