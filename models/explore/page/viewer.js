/* The viewer of the explore model: agents in a level, and the mind of the one in front. */

import {Agent, placeOf} from "models/explore/page/agent.js";
import {groundLayers, isLeap, sightLength} from "models/level/page/level.js";
import {drawMarker, drawReach, markerRadius} from "models/level/page/markers.js";
import {seriesColour} from "shared/colours.js";
import {h} from "shared/dom.js";
import {capital} from "shared/format.js";
import {countUntil, drawHealthBar, drawHealthChanges} from "shared/replay/recording.js";
import {themed} from "shared/theme.js";
import {button, meter, section} from "shared/widgets.js";

/** @typedef {import("shared/map/view.js").Pen} Pen */
/** @typedef {import("shared/map/view.js").Point} Point */
/** @typedef {import("models/level/page/level.js").Level} Level */

const MARK_SIZE = 2, RAYS = 72, MAX_NAMES = 8;

/* Seen, an obstacle, and walked. */
const MARK_COLOURS = ["#56b4e933", "#d55e0066", "#0072b266"];

/** @type {(pen: Pen, points: Point[]) => void} */
function trace({context, x, y}, points) {
    context.beginPath();
    points.forEach(point => context.lineTo(x(point.x), y(point.y)));
}

/** @type {(pen: Pen, agent: Agent, time: number) => void} */
function drawMentalMap({context, scale, x, y}, agent, time) {
    const squares = MARK_COLOURS.map(() => new Path2D()), side = MARK_SIZE * scale;
    for (const square of agent.mindAt(time).map.values())
        squares[square.mark - 1]?.rect(x(square.x) - side / 2, y(square.y) - side / 2, side, side);
    squares.forEach((path, mark) => {
        context.fillStyle = MARK_COLOURS[mark];
        context.fill(path);
    });
}

/** @type {(pen: Pen, level: Level, agent: Agent, time: number) => void} */
function drawViewCone(pen, level, agent, time) {
    const body = agent.bodyAt(time), {sight} = agent.mindAt(time);
    trace(pen, [body, ...Array.from({length: RAYS + 1}, (_, ray) => {
        const angle = body.angle + (ray / RAYS - 0.5) * sight.angle * Math.PI / 180;
        const length = sightLength(level, body, angle, sight.range);
        return {x: body.x + length * Math.cos(angle), y: body.y + length * Math.sin(angle)};
    })]);
    pen.context.fillStyle = "#f5c4004d";
    pen.context.fill();
}

/** @type {(pen: Pen, at: Point, radius: number, colour: string, dashes?: number[]) => void} */
function drawRing({context, x, y}, at, radius, colour, dashes = []) {
    context.beginPath();
    context.arc(x(at.x), y(at.y), radius, 0, 2 * Math.PI);
    context.setLineDash(dashes);
    context.lineWidth = 1.6;
    context.strokeStyle = colour;
    context.stroke();
    context.setLineDash([]);
}

/** @type {(pen: Pen, level: Level, agent: Agent, time: number) => void} */
function drawKnowledge(pen, level, agent, time) {
    const {context} = pen, mind = agent.mindAt(time), radius = markerRadius(pen, level);
    level.entities.forEach((entity, index) => {
        const at = mind.moved.get(index) || entity, state = mind.known.get(index), isVisited = mind.visited.has(index);
        context.globalAlpha = isVisited ? 0.35 : state ? 1 : 0.65;
        drawReach(pen, entity);
        drawMarker(context, entity.role, pen.x(at.x), pen.y(at.y), radius, !state && !isVisited);
        if (state && !isVisited)
            drawRing(pen, at, radius * 1.5 + 3, themed("ink"), state === "seen" ? [] : [2, 3]);
    });
    context.globalAlpha = 1;
    if (mind.target && !mind.isDead) {
        trace(pen, mind.route.length > 0 ? mind.route : [agent.bodyAt(time), placeOf(mind.target)]);
        context.setLineDash([6, 4]);
        context.lineWidth = 1.4;
        context.strokeStyle = themed("accent");
        context.stroke();
        [3, radius * 1.5 + 7].forEach(size => mind.target && drawRing(pen, placeOf(mind.target), size, themed("accent")));
    }
}

/** @type {(pen: Pen, agent: Agent, time: number, colour: string, isInFront: boolean) => void} */
function drawBody(pen, agent, time, colour, isInFront) {
    const {context} = pen, body = agent.bodyAt(time), size = isInFront ? 10 : 7;
    context.lineJoin = "round";
    context.globalAlpha = isInFront ? 0.9 : 0.45;
    context.beginPath();
    [...agent.moves.slice(0, countUntil(agent.moves, time)), {...body, time}].forEach((move, i, moves) =>
        context[i > 0 && isLeap(moves[i - 1], move, move.time - moves[i - 1].time) ? "moveTo" : "lineTo"](pen.x(move.x), pen.y(move.y)));
    context.lineWidth = isInFront ? 2 : 1.3;
    context.strokeStyle = context.fillStyle = colour;
    context.stroke();
    context.globalAlpha = 1;
    context.beginPath();
    for (const [turn, reach] of [[0, 1.2], [2.4, 1], [Math.PI, 0.35], [-2.4, 1]])
        context.lineTo(pen.x(body.x) + size * reach * Math.cos(body.angle + turn), pen.y(body.y) + size * reach * Math.sin(body.angle + turn));
    context.closePath();
    context.lineWidth = 4;
    context.strokeStyle = themed("floor");
    context.stroke();
    context.fill();
    drawHealthBar(context, pen.x(body.x), pen.y(body.y) - size - 10, size * 2.6, body.health / 100);
}

/** @type {(level: Level, agent: Agent, time: number) => HTMLElement[]} */
function describeMind(level, agent, time) {
    const mind = agent.mindAt(time), {health} = agent.bodyAt(time);
    /** @param {string} state */
    const names = state => {
        const all = [...mind.known].filter(([entity, known]) => known === state && !mind.visited.has(entity))
            .map(([entity]) => level.entities[entity].name);
        const more = all.length > MAX_NAMES ? ` and ${all.length - MAX_NAMES} more` : "";
        return h("p", "small", all.slice(0, MAX_NAMES).join(", ") + more || "Nothing new");
    };
    return [
        section(mind.isDead ? "Dead" : `Health ${Math.round(health)}`, meter(health / 100, `var(--${health > 30 ? "good" : "bad"})`)),
        section("Target, and why", h("p", "small", capital(mind.target?.text ?? "none yet"))),
        section("Sees (ringed)", names("seen")),
        section("Remembers (dotted ring)", names("remembered")),
    ];
}

/**
 * @param {{label: string, events: import("shared/replay/recording.js").Recording}[]} runs
 * @param {Level} level
 * @returns {import("shared/replay/recording.js").Viewer}
 */
export function exploreViewer(runs, level) {
    const agents = runs.map(run => new Agent(run.label, run.events)), ground = groundLayers(level);
    let [front] = agents;
    return {
        duration: Math.max(...agents.map(agent => agent.duration)),
        extent: {x: level.columns * level.tileSize, y: level.rows * level.tileSize},
        events: () => front.events,
        describe: time => describeMind(level, front, time),
        draw(pen, time) {
            ground.floor(pen);
            drawMentalMap(pen, front, time);
            drawViewCone(pen, level, front, time);
            pen.context.save();
            ground.walls(pen);
            pen.context.restore();
            drawKnowledge(pen, level, front, time);
            for (const agent of [...agents.filter(other => other !== front), front])
                drawBody(pen, agent, time, seriesColour(agents.indexOf(agent)), agent === front);
            drawHealthChanges(pen, front.events, time, event => event);
        },
        click(map, at, time) {
            front = map.pick(agents.map(agent => ({...agent.bodyAt(time), agent})), at)?.agent ?? front;
        },
        controls: () => h("div", "stack tight agents", agents.length > 1 && agents.map((agent, index) => button(agent.label, () => {
            front = agent;
        }, {class: "small", "aria-pressed": String(agent === front), style: `text-align: left; border-left: 5px solid ${seriesColour(index)}`}))),
    };
}
