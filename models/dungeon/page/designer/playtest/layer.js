/* Draws the playtest over a map. Places are in the level's metres. */

import {playtest, pooled, pooledGrid} from "models/dungeon/page/designer/playtest/session.js";
import {announce, on} from "models/dungeon/page/designer/store.js";
import {gridLayer} from "models/level/page/level.js";
import {Scale} from "shared/colours.js";
import {fill, h} from "shared/dom.js";
import {percent} from "shared/format.js";
import {drawLabel} from "shared/surface.js";
import {themed} from "shared/theme.js";
import {segments} from "shared/widgets.js";

/** @typedef {import("shared/map/view.js").Layer} Layer */

/** @type {Record<string, [measure: string, caption: string]>} */
const GRIDS = {heat: ["heat", "Seconds there"], deaths: ["death_map", "Share who die there"]};

export const legend = h("div", "small soft");

/** @type {Layer | null} */
let grid = null;
/** @type {{x: number, y: number, share: number}[]} */
let misses = [];

function prepare() {
    const {result, layer} = playtest;
    [grid, misses] = [null, []];
    fill(legend);
    if (result && GRIDS[layer]) {
        const values = pooledGrid(GRIDS[layer][0]), scale = new Scale("heat", values.values);
        grid = gridLayer(values, scale);
        fill(legend, scale.legend(GRIDS[layer][1]));
    } else if (result?.measures.visited && layer === "missed") {
        misses = pooled("visited").map((share, i) => ({...result.level.entities[i], share: 1 - share}))
            .filter(({role}) => role === "item" || role === "health");
        fill(legend, "The share of the players who miss each treasure");
    }
}

on(["playtest"], prepare);
addEventListener("themechange", prepare);

/** @type {Layer} Goes beneath the walls. */
export function drawPlaytestGrid(pen) {
    pen.context.save();
    pen.context.globalAlpha = playtest.isPending ? 0.35 : 0.6;
    grid?.(pen);
    pen.context.restore();
}

/** @type {Layer} Goes above everything. */
export function drawPlaytestMarks({context, scale, x, y}) {
    for (const miss of misses)
        drawLabel(context, percent(Number(miss.share.toFixed(2))), x(miss.x), y(miss.y) - Math.max(scale / 2, 12), themed(miss.share > 0.5 ? "bad" : "ink"), 12);
    const {spotlight} = playtest;
    if (spotlight) {
        context.beginPath();
        context.arc(x(spotlight.x), y(spotlight.y), Math.max(spotlight.radius * scale, 14), 0, 2 * Math.PI);
        context.lineWidth = 3;
        context.strokeStyle = themed("accent");
        context.stroke();
    }
}

export const layerControls = () => [
    segments("layer", [["none", "Plain"], ["heat", "Heat"], ["deaths", "Deaths"], ["missed", "Missed treasure"]], playtest.layer, layer => {
        playtest.layer = layer;
        announce("playtest");
    }), legend];
