/* A room's figures, each with what it means, and how a preview would change them. */

import {currentRoom, problemsOf, scoreOf, state} from "models/dungeon/page/designer/dungeon/state.js";
import {on} from "models/dungeon/page/designer/store.js";
import {fill, h} from "shared/dom.js";
import {capital} from "shared/format.js";
import {section, table} from "shared/widgets.js";

/** @type {[label: string, key: string, isShare: boolean, meaning: string][]} */
const FIGURES = [
    ["Enemies", "enemies", false, "Bosses included"],
    ["Treasures", "treasures", false, "Tiles of treasure"],
    ["Enemy density", "enemy_density", true, "Enemies per open tile"],
    ["Treasure density", "treasure_density", true, "Treasures per open tile"],
    ["Entrance safety", "entrance_safety", true, "The share of the room that is nearer to the entrance than any enemy"],
    ["Treasure safety", "treasure_safety_mean", true, "How much nearer treasure is to the entrance than to an enemy"],
    ["Walls", "wall_share", true, "The share of the tiles"],
    ["Free space", "passable", false, "Tiles that can be walked on"],
    ["Loops", "loops", false, "Walls that can be passed on either side, so that each gives another route"],
    ["Choke points", "choke_points", false, "Tiles that everyone who goes further must pass"],
    ["Linearity", "linearity", true, "The fewer routes between the doors, the higher"],
    ["Leniency", "leniency", true, "The fewer enemies, the safer the doors and the more treasure, the higher"],
    ["Symmetry", "symmetry", true, "The share of the walls that the best mirror or turn keeps"],
];

/** @type {(score: any, key: string) => number | null} */
const figureOf = (score, key) => score?.[key] ?? score?.dimensions[key] ?? null;

/** @type {(value: number | null, isShare: boolean) => string} */
const shown = (value, isShare) => value === null ? "\u2013" : isShare ? `${(100 * value).toFixed(value > 0 && value < 0.1 ? 1 : 0)}%` : String(value);

function figures() {
    const room = currentRoom(), score = scoreOf(room), other = scoreOf(room, state.previewTraversal);
    return section(other ? `${room.name}, with the preview` : `Room ${room.name}`, table(null, FIGURES.map(([label, key, isShare, meaning]) => {
        const now = figureOf(score, key), then = figureOf(other, key), [before, after] = [now, then].map(value => shown(value, isShare));
        const arrow = now === null || then === null ? "\u2192" : then > now ? "\u25b2" : "\u25bc";
        return [h("span", {title: meaning}, label), h("span", {"data-figure": key}, before,
            other && (before === after ? h("span", "soft", " =") : h("span", "change", ` ${arrow} ${after}`)))];
    })));
}

export function statistics() {
    const element = h("div", "statistics");
    on(["scores", "view"], () => fill(element, figures()));
    return element;
}

/** Says whether the room, or the dungeon, is feasible, and if not why. */
export function verdict() {
    const element = h("div", {class: "verdict small", id: "verdict", role: "status"});
    on(["scores", "view"], () => {
        const traversal = state.previewTraversal ?? state.traversal;
        if (!traversal || (currentRoom().disabled && !state.showsWorld))
            return fill(element, traversal && "This room is disabled. Enable it in the world view.");
        /** @type {string[]} */
        const reasons = state.showsWorld
            ? traversal.problems.map((/** @type {any} */ {room, reason}) => room ? `${room}: ${reason}` : capital(reason))
            : problemsOf(currentRoom(), traversal).map(({reason}) => capital(reason));
        const fine = state.showsWorld ? `Every open tile can be reached; the farthest in ${traversal.longest_walk} steps.` : "";
        fill(element, h("span", `chip ${reasons.length ? "negative" : "positive"}`, reasons.length ? "Infeasible" : "Feasible"), " ",
            reasons.length ? `${reasons.join(". ")}.` : fine);
    });
    return element;
}
