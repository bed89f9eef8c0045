/* The symbols of entities. Each role has a shape of its own, so that none depends on colour. */

import {h} from "shared/dom.js";
import {contextOf} from "shared/surface.js";
import {themed} from "shared/theme.js";

/** @typedef {import("models/level/page/level.js").Entity} Entity */
/** @typedef {import("shared/map/view.js").Pen} Pen */

/** @type {(corners: number, size: number, inner: number, turn: number) => number[][]} */
const star = (corners, size, inner, turn) => Array.from({length: corners}, (_, i) => {
    const angle = 2 * Math.PI * (turn + i / corners), reach = size * (i % 2 ? inner : 1);
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
});

const ARM = 0.38;
const CROSS = [[-ARM, -1], [ARM, -1], [ARM, -ARM], [1, -ARM], [1, ARM], [ARM, ARM], [ARM, 1], [-ARM, 1],
    [-ARM, ARM], [-1, ARM], [-1, -ARM], [-ARM, -ARM]];

const ROLES = ["start", "goal", "item", "health", "enemy", "hazard", "landmark", "door", "link", "other"];

/** @type {(role: string) => [corners: number[][], colour: string]} As markers.css has it. */
export function lookOf(role) {
    const [colour, ...numbers] = themed(`marker-${role}`).split(" "), [corners, size, inner, turn] = numbers.map(Number);
    return [inner ? star(corners, size, inner, turn) : CROSS, colour];
}

/**
 * Draws a role's symbol at a pixel. A hollow one stands for what is absent or unknown.
 * @type {(context: CanvasRenderingContext2D, role: string, x: number, y: number, radius: number, isHollow?: boolean) => void}
 */
export function drawMarker(context, role, x, y, radius, isHollow = false) {
    const [corners, colour] = lookOf(role);
    context.beginPath();
    corners.forEach(([across, down]) => context.lineTo(x + across * radius, y + down * radius));
    context.closePath();
    context.lineJoin = "round";
    context.lineWidth = 3.5;
    context.strokeStyle = themed("floor");
    context.stroke();
    context.fillStyle = isHollow ? themed("floor") : colour;
    context.fill();
    context.lineWidth = isHollow ? 1.4 : 0.8;
    context.strokeStyle = isHollow ? colour : "#1d232c";
    context.stroke();
}

/** @type {(pen: Pen, level: import("models/level/page/level.js").Level) => number} */
export function markerRadius({scale}, {columns, rows, tileSize, entities}) {
    return Math.min(Math.max(scale * tileSize * Math.sqrt(columns * rows / (entities.length + 1)) / 9, 3), 7.5);
}

/** @type {(pen: Pen, entity: Entity) => void} Its area and its patrol. */
export function drawReach({context, scale, x, y}, {role, area, patrol}) {
    context.save();
    context.beginPath();
    context.strokeStyle = lookOf(role)[1];
    context.fillStyle = `${lookOf(role)[1]}22`;
    if (area) {
        context.rect(x(area.left), y(area.top), (area.right - area.left) * scale, (area.bottom - area.top) * scale);
        context.fill();
    }
    patrol.forEach((point, index) => context[index ? "lineTo" : "moveTo"](x(point.x), y(point.y)));
    context.closePath();
    context.lineWidth = 1;
    context.setLineDash([4, 3]);
    context.stroke();
    context.restore();
}

/**
 * @param {import("models/level/page/level.js").Level} level
 * @param {(entity: Entity) => number} shareOf from 0 to 1, shown by area; NaN for the usual size
 * @returns {import("shared/map/view.js").Layer}
 */
export function entityLayer(level, shareOf = () => NaN) {
    return pen => {
        const radius = markerRadius(pen, level);
        level.entities.forEach(entity => drawReach(pen, entity));
        for (const entity of level.entities) {
            const share = shareOf(entity), size = share >= 0 ? 0.7 + 0.9 * Math.sqrt(share) : 1;
            drawMarker(pen.context, entity.role, pen.x(entity.x), pen.y(entity.y), radius * size, share === 0);
        }
        if (level.start)
            drawMarker(pen.context, "start", pen.x(level.start.x), pen.y(level.start.y), Math.max(radius, 5));
    };
}

/** @param {import("models/level/page/level.js").Level} level */
export function markerLegend(level) {
    const roles = new Set([level.start && "start", ...level.entities.map(entity => entity.role)]);
    /** @param {string} role */
    const nameOf = role => level.entities.some(entity => entity.role === role && entity.type === "spawn") ? "spawn" : role;
    return h("div", "row small soft", ROLES.filter(role => roles.has(role)).map(role => {
        const icon = h("canvas", {width: 36, height: 36, style: "width: 18px; margin-right: 2px; vertical-align: -4px"});
        const context = contextOf(icon);
        context.scale(2, 2);
        drawMarker(context, role, 9, 9, 5);
        return h("span", {}, icon, nameOf(role));
    }));
}
