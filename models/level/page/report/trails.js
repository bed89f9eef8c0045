/* Runs' paths on the map, with arrows, coloured by how they ended. */

import {endsAs} from "models/level/page/report/map_cells.js";
import {drawLabel} from "shared/surface.js";

/** @typedef {import("models/level/page/report/map_cells.js").Path} Path */
/** @typedef {{x: number, y: number, time: number, health: number, path: Path}} Step */

const ARROW_PIXELS = 70;

/** @type {Record<string, {label: string, colour: string}>} */
export const OUTCOMES = {
    finished: {label: "Finished", colour: "#1787d0"},
    died: {label: "Died", colour: "#d55e00"},
    stuck: {label: "Stuck", colour: "#b0509a"},
    timeout: {label: "Out of time", colour: "#8c8c8c"},
};

/** @type {(paths: Path[], filter: import("models/level/page/report/map_cells.js").Filter, most: number) => Step[][]} */
export function trailsOf(paths, filter, most) {
    return paths.filter(path => endsAs(path, filter)).sort((a, b) => a.run - b.run).map(path => {
        const {points} = path;
        return Array.from({length: points.length / 4}, (_, i) =>
            ({time: points[4 * i], x: points[4 * i + 1], y: points[4 * i + 2], health: points[4 * i + 3], path}))
            .filter(({time}) => time >= filter.from && time < filter.until);
    }).filter(steps => steps.length > 0).slice(0, most);
}

/** @type {(pen: import("shared/map/view.js").Pen, steps: Step[], width: number) => void} */
function drawTrail({context, scale, x, y}, steps, width) {
    const last = steps[steps.length - 1], {outcome, points} = last.path, colour = OUTCOMES[outcome]?.colour ?? "#8c8c8c";
    const arrows = new Path2D(), size = 3.5 + width;
    let walked = 0;
    context.beginPath();
    steps.forEach((step, i) => {
        const before = steps[Math.max(i - 1, 0)], angle = Math.atan2(step.y - before.y, step.x - before.x);
        context[before.health < 0 ? "moveTo" : "lineTo"](x(step.x), y(step.y));
        walked += before.health < 0 ? 0 : scale * Math.hypot(step.x - before.x, step.y - before.y);
        if (walked > ARROW_PIXELS) {
            [0, 2.5, -2.5].forEach(turn => arrows[turn ? "lineTo" : "moveTo"](x(step.x) + size * Math.cos(angle + turn), y(step.y) + size * Math.sin(angle + turn)));
            walked = 0;
        }
    });
    context.lineJoin = "round";
    context.lineWidth = width;
    context.strokeStyle = context.fillStyle = colour;
    context.stroke();
    context.fill(arrows);
    if (outcome === "died" && last.time === points[points.length - 4])
        drawLabel(context, "\u00d7", x(last.x), y(last.y), colour, 22);
}

/** @type {(trails: Step[][], hovered: () => Step | null) => import("shared/map/view.js").Layer} */
export function trailLayer(trails, hovered) {
    return pen => {
        const lit = trails.find(([step]) => step.path === hovered()?.path);
        pen.context.globalAlpha = lit ? 0.2 : 0.8;
        trails.forEach(steps => drawTrail(pen, steps, 1.3));
        pen.context.globalAlpha = 1;
        if (lit)
            drawTrail(pen, lit, 2.6);
    };
}

/** @type {(trails: Step[][], at: import("shared/map/view.js").Point) => Step[]} For each stretch of path, its step moved to the point nearest to `at`. */
export const nearestSteps = (trails, at) => trails.flatMap(steps => steps.map((step, i) => {
    const next = (step.health >= 0 && steps[i + 1]) || step, across = next.x - step.x, down = next.y - step.y;
    const share = Math.min(Math.max(((at.x - step.x) * across + (at.y - step.y) * down) / (across * across + down * down) || 0, 0), 1);
    return {...share < 0.5 ? step : next, x: step.x + share * across, y: step.y + share * down};
})).filter(({health}) => health >= 0);
