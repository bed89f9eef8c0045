/* The viewer of the arena model: a match, its threat meters, and a timeline of states beneath the map. */

import {Contestant} from "models/arena/page/contestant.js";
import {groundLayers} from "models/level/page/level.js";
import {drawMarker, markerLegend, markerRadius} from "models/level/page/markers.js";
import {seriesColour} from "shared/colours.js";
import {h} from "shared/dom.js";
import {capital, counted, words} from "shared/format.js";
import {countUntil, drawHealthBar, drawHealthChanges, eventsOf} from "shared/replay/recording.js";
import {drawLabel} from "shared/surface.js";
import {themed} from "shared/theme.js";
import {meter, section} from "shared/widgets.js";

/** @typedef {import("shared/map/view.js").Pen} Pen */
/** @typedef {import("models/level/page/level.js").Level} Level */
/** @typedef {import("models/arena/page/contestant.js").ArenaEvent} ArenaEvent */
/** @typedef {{left: number, top: number, width: number, row: number, duration: number}} Timeline In metres. */

const SHOT_SECONDS = 0.3, BODY_PIXELS = 8, TIMELINE_SECONDS = 90;

/** @type {Record<string, string>} A hue for each group of states. */
const STATE_COLOURS = {
    engage: "#d55e00", flee: "#cc79a7",
    find_health: "#009e73", find_armour: "#7fd1b4",
    find_weapon: "#e69f00", find_ammo: "#f0e442",
    look_for_enemy: "#56b4e9", check_places: "#b3dcf5", fire_blind: "#0072b2",
    roam: "#8c8c8c",
};

/** @param {{team: number}} member */
const colourOf = ({team}) => seriesColour(team - 1);

/** @type {(pen: Pen, level: Level, takings: ArenaEvent[], time: number) => void} One that is away is hollow. */
function drawPickups(pen, level, takings, time) {
    const away = new Set(takings.filter(take => take.time <= time && time < take.time + take.amount).map(take => take.target));
    const radius = markerRadius(pen, level);
    for (const {name, type, role, x, y} of level.entities) {
        drawMarker(pen.context, role, pen.x(x), pen.y(y), radius, away.has(name));
        if (role !== "other" && role !== "landmark" && type !== "spawn")
            drawLabel(pen.context, words(type), pen.x(x), pen.y(y) + radius + 7, themed("soft"), 9.5);
    }
}

/** @type {(pen: Pen, shots: ArenaEvent[], time: number) => void} */
function drawShots({context, x, y}, shots, time) {
    for (const shot of shots.slice(countUntil(shots, time - SHOT_SECONDS), countUntil(shots, time))) {
        context.globalAlpha = 1 - (time - shot.time) / SHOT_SECONDS;
        context.beginPath();
        context.moveTo(x(shot.place_x), y(shot.place_y));
        context.lineTo(x(shot.x), y(shot.y));
        context.lineWidth = shot.amount ? 2 : 0.8;
        context.strokeStyle = colourOf(shot);
        context.stroke();
    }
    context.globalAlpha = 1;
}

/** @type {(pen: Pen, body: ArenaEvent) => void} The ring fills with threat. */
function drawBody(pen, body) {
    const {context} = pen, x = pen.x(body.x), y = pen.y(body.y), angle = (body.heading - 90) * Math.PI / 180;
    context.beginPath();
    context.arc(x, y, BODY_PIXELS, angle + 0.9, angle - 0.9);
    context.lineTo(x + 2 * BODY_PIXELS * Math.cos(angle), y + 2 * BODY_PIXELS * Math.sin(angle));
    context.fillStyle = colourOf(body);
    context.fill();
    context.beginPath();
    context.arc(x, y, BODY_PIXELS + 4, -Math.PI / 2, (2 * body.amount - 0.5) * Math.PI);
    context.lineWidth = 2.5;
    context.strokeStyle = themed("bad");
    context.stroke();
    drawLabel(context, String(body.player + 1), x, y + 0.5, themed("ink"), 10);
    drawHealthBar(context, x, y - BODY_PIXELS - 13, 26, body.health);
}

/** @type {(pen: Pen, timeline: Timeline, players: Contestant[], time: number) => void} A long match scrolls by. */
function drawTimeline({context, scale, x, y}, {left, top, width, row, duration}, players, time) {
    const span = Math.min(duration, TIMELINE_SECONDS), from = Math.min(Math.max(time - span / 2, 0), duration - span);
    /** @param {number} seconds */
    const across = seconds => x(left + width * Math.min(Math.max((seconds - from) / span, 0), 1)), height = 0.85 * row * scale;
    context.strokeStyle = "#1d232c";
    context.lineWidth = 0.8;
    players.forEach((player, index) => {
        const upper = y(top + index * row);
        for (const {state, start, end} of player.spells.filter(spell => spell.end > from && spell.start < from + span)) {
            context.fillStyle = STATE_COLOURS[state];
            context.fillRect(across(start), upper, across(end) - across(start), height);
        }
        context.beginPath();
        player.moves.slice(countUntil(player.moves, from), countUntil(player.moves, from + span)).forEach((move, i, moves) => context[move.time - moves[i - 1]?.time < 0.15 ? "lineTo" : "moveTo"](
            across(move.time), upper + height * (1 - move.amount)));
        context.stroke();
    });
    players.forEach((player, index) =>
        drawLabel(context, String(index + 1), x(left / 2), y(top + index * row) + height / 2, colourOf(player), 12));
    context.fillStyle = themed("ink");
    context.fillRect(across(time) - 1, y(top) - 4, 2, players.length * row * scale + 4);
}

/** @param {ArenaEvent} body */
function describeStates({target, moving, aiming, firing}) {
    const others = Object.entries({moves: moving, aims: aiming, fires: firing})
        .flatMap(([verb, state]) => state ? [`${verb} to ${words(state)}`] : []);
    return [capital(words(target)), ...others].join("; ");
}

/** @type {(player: Contestant, time: number) => HTMLElement} */
function describePlayer(player, time) {
    const body = player.at(time);
    /** @type {(name: string, share: number, colour: string) => HTMLElement} */
    const gauge = (name, share, colour) => h("div", {class: "row small soft", "data-gauge": name},
        h("span", {style: "width: 46px"}, name), h("div", "grow", meter(share, `var(--${colour})`)));
    const part = section(`${capital(player.name)} \u00b7 ${counted(countUntil(player.frags, time), "frag")}`,
        gauge("threat", body?.amount ?? 0, "bad"), gauge("health", body?.health ?? 0, "good"),
        gauge("armour", body?.armour ?? 0, "accent"),
        h("p", {class: "small", style: "min-height: 2.9em"}, body ? `${describeStates(body)}. Holds the ${body.weapon}.` : "Dead"));
    part.style.cssText = `border-left: 4px solid ${colourOf(player)}; padding-left: 8px`;
    return part;
}

const stateLegend = () => section("Timeline: states and threat", h("div", "row small soft",
    Object.entries({...STATE_COLOURS, dead: "none"}).map(([state, colour]) => h("span", {},
        h("span", {style: `display: inline-block; width: 9px; height: 9px; margin-right: 4px; outline: 1px solid var(--line); background: ${colour}`}),
        words(state)))));

/**
 * Shows the first of the runs.
 * @param {{label: string, events: import("shared/replay/recording.js").Recording}[]} runs
 * @param {Level} level
 * @returns {import("shared/replay/recording.js").Viewer}
 */
export function arenaViewer([run], level) {
    /** @type {ArenaEvent[]} */
    const events = eventsOf(run.events), ground = groundLayers(level);
    const players = [...new Set(events.map(event => event.player))].sort((a, b) => a - b)
        .map(player => new Contestant(events, player));
    const shots = events.filter(event => event.kind === "shot"), takings = events.filter(event => event.kind === "take");
    const told = events.filter(event => event.text);
    const across = level.columns * level.tileSize, down = level.rows * level.tileSize, width = Math.max(across, down);
    const timeline = {left: 0.03 * width, top: down + 0.025 * width, width: 0.97 * width,
        row: width * Math.min(0.055, 0.35 / players.length), duration: events[events.length - 1].time};
    return {
        duration: timeline.duration,
        extent: {x: width, y: timeline.top + players.length * timeline.row},
        events: () => told,
        describe: time => players.map(player => describePlayer(player, time)),
        controls: () => h("div", "stack", section("On the map, hollow while away", markerLegend(level)), stateLegend()),
        draw(pen, time) {
            ground.floor(pen);
            pen.context.save();
            ground.walls(pen);
            pen.context.restore();
            drawPickups(pen, level, takings, time);
            drawShots(pen, shots, time);
            players.map(player => player.at(time)).forEach(body => body && drawBody(pen, body));
            drawHealthChanges(pen, told, time, event => ({x: event.place_x, y: event.place_y}));
            drawTimeline(pen, timeline, players, time);
        },
    };
}
