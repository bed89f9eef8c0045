/* Deaths and damage gather under the entities that cause them, where squares would not show. */

import {gridLayer} from "models/level/page/level.js";
import {css} from "shared/colours.js";

/** @typedef {import("shared/map/view.js").Layer} Layer */

const SPOTTY = ["death_map", "damage_map", "difficulty_map", "hero_death_map"], MOST_DOTS = 200;

/**
 * Draws a grid as squares beneath the walls or, if it is a few such spots, as dots above them.
 * @param {string} name
 * @param {import("models/level/page/level.js").Grid} grid
 * @param {import("shared/colours.js").Scale} scale
 * @param {Layer} walls
 * @param {number} radius of the largest dot, in pixels
 * @returns {Layer[]}
 */
export function valueLayers(name, grid, scale, walls, radius) {
    const {columns, step, values} = grid;
    const spots = SPOTTY.includes(name) ? Array.from(values, (_, i) => i).filter(i => values[i]) : [];
    if (spots.length === 0 || spots.length > MOST_DOTS)
        return [gridLayer(grid, scale), walls];
    spots.sort((a, b) => Math.abs(values[a]) - Math.abs(values[b]));
    return [walls, ({context, x, y}) => spots.forEach(i => {
        context.beginPath();
        context.arc(x((i % columns + 0.5) * step), y((Math.floor(i / columns) + 0.5) * step), radius * (0.2 + 0.8 * Math.sqrt(Math.abs(values[i]) / scale.high)), 0, 2 * Math.PI);
        context.globalAlpha = 0.8;
        context.fillStyle = css(scale.colour(values[i]));
        context.fill();
    })];
}
