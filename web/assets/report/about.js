/* Where the numbers come from, what the page leaves out, and its keys. */

import {isServed, overview, serveCommand} from "report/parts.js";
import {h} from "shared/dom.js";
import {section, table} from "shared/widgets.js";

const KEYS = [
    ["1 to 7", "Switch tabs"],
    ["Arrows, Enter", "Move in a matrix or a map, and pick what is there"],
    ["+  \u2212  0", "Zoom a map in, out, and to fit"],
    ["Space or K", "Play and pause"],
    ["Comma, full stop", "A second back or forth"],
];

/** @returns {import("report/main.js").View} */
export function aboutView() {
    const element = h("div", "sheet stack",
        h("h2", {}, "About this report"),
        h("p", "soft", `Made by playfarm ${overview.version} from ${overview.name}. After \u00b1 stands the 95% interval.`),
        h("div", "card reductions", section("What this page holds",
            [...overview.isChecked ? [] : overview.remarks, ...overview.reductions].map(sentence => h("p", {}, sentence)),
            isServed ? h("p", {}, "It reads the result as you go, so every cell is within reach.")
                : h("p", {}, overview.reductions.length === 0 && "It holds every cell. ",
                    "To browse any cell and watch any run, use ", h("code", {}, serveCommand)))),
        h("div", "card", section("The job", h("pre", {}, overview.job))),
        h("div", "card keys", section("Keys", table(null, KEYS))));
    return {element, show() {}};
}
