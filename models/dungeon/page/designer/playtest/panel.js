/* Who plays, how they fare, what is wrong, and replays. */

import {showDialog} from "models/dungeon/page/designer/dialogs.js";
import {choices, playtest, replaytest} from "models/dungeon/page/designer/playtest/session.js";
import {announce, ask, on, store} from "models/dungeon/page/designer/store.js";
import {exploreViewer} from "models/explore/page/viewer.js";
import {fill, h} from "shared/dom.js";
import {brief, counted, percent} from "shared/format.js";
import {Player} from "shared/replay/player.js";
import {button, checkbox, meter, section, select, table, toast} from "shared/widgets.js";

const PROFILES = ["random", "explorer", "completionist", "aggressor", "novice"];
const MAX_FINDINGS = 12, FEWEST_IN_A_FIGHT = 0.05;

const player = new Player();

/** @type {(cell: number, run: number) => Promise<void>} */
async function showReplay(cell, run) {
    const {level, events} = await ask("replay", {...choices, document: store.document, cell, run});
    const label = `${choices.profiles[cell]} ${run + 1}`;
    showDialog(`Replay of ${label}`, h("div", "workspace replay", player.stage,
        h("aside", "stack", button("Next player", () => showReplay(cell, run + 1).catch(toast)), player.panel)));
    player.load(exploreViewer([{label, events}], level));
    player.setPlaying(true);
    player.stage.closest("dialog")?.addEventListener("close", () => player.setPlaying(false), {once: true});
}

/** @type {(rows: [label: string, value: number][], least: number) => HTMLElement} */
export function bars(rows, least) {
    const most = Math.max(least, ...rows.map(row => row[1]));
    return h("div", "bars", rows.flatMap(([label, value]) =>
        [h("span", {}, label), meter(value / most, "var(--bad)"), h("span", {}, brief(value, 2))]));
}

function outcomes() {
    const {profiles, measures, runs} = playtest.result;
    return section(counted(runs * profiles.length, "player"), table(["Profile", "Finish", "Die", "Cover", ""],
        profiles.map((/** @type {string} */ name, /** @type {number} */ cell) => [name,
            ...["finished", "died", "coverage"].map(measure => percent(Number(measures[measure][cell][0].toFixed(2)))),
            button("Replay", () => showReplay(cell, 0).catch(toast), {class: "quiet"})])));
}

/** Each profile counts by how many of its players get that far. */
function fightCurve() {
    /** @type {Record<string, number[][]>} */
    const {fight_difficulty: difficulty, fight_reached: reached} = playtest.result.measures;
    if (!difficulty)
        return null;
    /** @type {[string, number][]} */
    const rows = [];
    for (let fight = 0; fight < reached[0].length; fight++) {
        const share = reached.reduce((sum, values) => sum + values[fight], 0);
        const total = reached.reduce((sum, values, cell) => sum + values[fight] * difficulty[cell][fight], 0);
        if (share >= FEWEST_IN_A_FIGHT * reached.length)
            rows.push([`Fight ${fight + 1}`, total / share]);
    }
    return section("Difficulty curve", rows.length ? bars(rows, 1) : h("p", "small soft", "Hardly anyone meets an enemy."));
}

/** @param {any} finding */
function findingItem({severity, sentence, place, cell, run}) {
    /** @param {any} spotlight */
    const light = spotlight => {
        playtest.spotlight = spotlight;
        announce("view");
    };
    return h("div", {class: "finding", onmouseenter: () => light(place), onmouseleave: () => light(null)},
        h("span", `chip ${severity}`, severity), " ", sentence,
        run !== null && button("Replay", () => showReplay(cell.index, run).catch(toast), {class: "quiet"}));
}

function findings() {
    const all = playtest.result.findings;
    return section("Findings", all.slice(0, MAX_FINDINGS).map(findingItem), all.length === 0 && h("p", "small soft", "None."),
        all.length > MAX_FINDINGS && h("p", "small soft", `And ${all.length - MAX_FINDINGS} lesser ones.`));
}

function controls() {
    /** @type {(target: object, change: object) => void} */
    const set = (target, change) => {
        Object.assign(target, change);
        replaytest();
    };
    return section("Players",
        h("div", "row", PROFILES.map(name => checkbox(name, choices.profiles.includes(name), checked =>
            set(choices, {profiles: PROFILES.filter(other => other === name ? checked : choices.profiles.includes(other))})))),
        h("div", "row", select("runs", ["200", "1000", "5000"].map(runs => [runs, `${runs} of each`]), "200", runs => set(choices, {runs: Number(runs)})),
            checkbox("Real fights", false, campaign => set(choices, {campaign})), checkbox("Live", true, isLive => set(playtest, {isLive}))));
}

/** @param {() => HTMLElement | null} extra what the editor adds about a result */
export function playtestPanel(extra = () => null) {
    const results = h("div", {class: "stack", id: "playtest"});
    on(["playtest"], () => {
        results.setAttribute("aria-busy", String(playtest.isPending));
        if (!playtest.isPending)
            fill(results, playtest.result ? [outcomes(), fightCurve(), extra(), findings()] : h("p", "problem", playtest.problem));
    });
    return h("div", "stack", controls(), results);
}
