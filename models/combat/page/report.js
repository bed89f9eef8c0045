/* The viewer of the combat model: positions, health bars, skills and damage numbers. */

import {groundLayers} from "models/level/page/level.js";
import {extensions} from "report/extensions.js";
import {h} from "shared/dom.js";
import {words} from "shared/format.js";
import {countUntil, drawHealthBar, drawHealthChanges, eventsOf} from "shared/replay/recording.js";
import {drawLabel, font} from "shared/surface.js";
import {themed} from "shared/theme.js";
import {meter, section} from "shared/widgets.js";

/** @typedef {import("shared/replay/recording.js").RunEvent} RunEvent */
/** @typedef {import("shared/map/view.js").Pen} Pen */
/** @typedef {import("shared/map/view.js").Point} Point */

const BLOW_SECONDS = 0.35, CAPTION_SECONDS = 1, TURN_SECONDS = 1, STRIDE_SECONDS = 0.4, SPACING = 2, RANK = 5;

/** @type {Record<string, string>} */
const CAPTIONS = {miss: "miss", dodge: "dodge", critical: "critical", stun: "stunned", sleep: "asleep", absorb: "shielded", save: "saves", immune: "immune"};

/** @type {(events: RunEvent[]) => RunEvent[]} The turns of a round are an instant apart; this gives each a beat. */
function paceTurns(events) {
    const turns = new Map([...new Set(events.map(({time}) => time))].map((time, turn) => [time, turn]));
    return events.map(event => ({...event, time: TURN_SECONDS * Number(turns.get(event.time))}));
}

class Unit {
    /** @type {(spawn: RunEvent, events: RunEvent[]) => {time: number, points: number, most: number}[]} Damage past 0 comes off the most. */
    static healthOf({actor, time, amount: full}, events) {
        let points = full, most = full;
        return [{time, points, most}, ...events.flatMap(event => {
            if (event.target === actor && (event.kind === "damage" || event.kind === "heal"))
                points += event.kind === "heal" ? event.amount : -event.amount;
            else if (event.actor === actor && event.kind === "death")
                points = -most;
            else if (event.actor === actor && event.kind === "revive")
                [points, most] = [0, full];
            else
                return [];
            [points, most] = [Math.max(points, 0), Math.max(most + Math.min(points, 0), points, 0)];
            return {time: event.time, points, most};
        })];
    }

    /**
     * @param {RunEvent} spawn
     * @param {RunEvent[]} events
     * @param {boolean} isHero
     * @param {number} stride the most seconds that a move takes
     */
    constructor(spawn, events, isHero, stride) {
        this.stride = stride;
        this.name = spawn.actor;
        this.isHero = isHero;
        this.enters = spawn.time;
        this.deeds = events.filter(event => event.actor === this.name);
        this.fates = this.deeds.filter(event => ["death", "down", "revive"].includes(event.kind));
        this.leaves = Infinity;
        /** @type {(Point & {time: number})[]} A unit's place is known whenever it acts. */
        this.places = this.deeds.filter(event => event === spawn || this.fates.includes(event) || !this.isFallenAt(event.time));
        this.health = Unit.healthOf(spawn, events);
        this.full = this.health.reduce((most, {points}) => Math.max(most, points), 0);
        this.hasSecondLayer = this.health.some(({time, points}) => points === 0 && !this.isFallenAt(time) && this.healthAt(time).points === 0);
    }

    /** @param {number} time */
    isFallenAt(time) {
        return (this.fates[countUntil(this.fates, time) - 1]?.kind ?? "revive") !== "revive";
    }

    /** @param {number} time */
    placeAt(time) {
        const count = Math.max(countUntil(this.places, time), 1), from = this.places[count - 1], to = this.places[count] || from;
        const start = Math.max(from.time, to.time - this.stride), share = to.time > start ? Math.max(time - start, 0) / (to.time - start) : 0;
        return {x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share};
    }

    /** @param {number} time */
    healthAt(time) {
        return this.health[Math.max(countUntil(this.health, time) - 1, 0)];
    }

    /** @param {number} time */
    captionAt(time) {
        const recent = this.deeds.slice(countUntil(this.deeds, time - CAPTION_SECONDS), countUntil(this.deeds, time));
        return recent.map(({kind, text, target}) => kind === "skill"
            ? text.slice(`${this.name} uses `.length).replace(` on ${target}`, "") : CAPTIONS[kind]).filter(Boolean).pop();
    }
}

/** @type {(units: Unit[]) => import("models/level/page/level.js").Level} Gives a game with no arena two facing ranks. */
function lineUp(units) {
    const sides = [units.filter(unit => !unit.isHero), units.filter(unit => unit.isHero)];
    const ranks = sides.flatMap((side, isLast) => [
        ...Array.from({length: Math.ceil(side.length / RANK)}, (_, rank) => side.slice(rank * RANK, (rank + 1) * RANK)), ...isLast ? [] : [[]]]);
    const columns = (RANK + 1) * SPACING, rows = (ranks.length + 1) * SPACING;
    ranks.forEach((rank, row) => rank.forEach((unit, file) => {
        unit.places = [{time: 0, x: columns / 2 + (file - (rank.length - 1) / 2) * SPACING, y: (row + 1) * SPACING}];
    }));
    return {columns, rows, tileSize: 1, cells: "0".repeat(columns * rows), entities: [], start: null};
}

/** @type {(pen: Pen, unit: Unit, time: number) => void} Heroes are round, and monsters square. */
function drawUnit({context, scale, x, y}, unit, time) {
    const at = unit.placeAt(time), radius = Math.max(scale * 0.3, 6), isDead = unit.isFallenAt(time);
    context.globalAlpha = isDead ? 0.4 : 1;
    context.beginPath();
    if (unit.isHero)
        context.arc(x(at.x), y(at.y), radius, 0, 2 * Math.PI);
    else
        context.rect(x(at.x) - 0.9 * radius, y(at.y) - 0.9 * radius, 1.8 * radius, 1.8 * radius);
    context.fillStyle = isDead ? themed("soft") : unit.isHero ? "#0072b2" : "#c25200";
    context.fill();
    context.font = font(radius * 0.9, 600);
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = "#fff";
    context.fillText(isDead ? "\u00d7" : unit.isHero ? [...unit.name][0].toUpperCase() : unit.name.split(" ").pop() || "", x(at.x), y(at.y) + 1);
    context.globalAlpha = 1;
    if (isDead)
        return;
    const {points, most} = unit.healthAt(time);
    drawHealthBar(context, x(at.x), y(at.y) - radius - (unit.hasSecondLayer ? 13 : 8), 2 * radius, points / unit.full);
    if (unit.hasSecondLayer)
        drawHealthBar(context, x(at.x), y(at.y) - radius - 8, 2 * radius, most / unit.full, "accent");
    const caption = unit.captionAt(time);
    drawLabel(context, words(caption || unit.name.replace(/ \d+$/, "")), x(at.x), y(at.y) + radius + 8, themed(caption ? "accent" : "soft"), caption ? 13 : 10.5);
}

/** @type {(pen: Pen, from: Point, to: Point, colour: string, opacity: number) => void} */
function drawBlow({context, x, y}, from, to, colour, opacity) {
    context.globalAlpha = opacity;
    context.beginPath();
    context.moveTo(x(from.x), y(from.y));
    context.lineTo(x(to.x), y(to.y));
    context.lineWidth = 2.5;
    context.strokeStyle = themed(colour);
    context.stroke();
}

/** @type {(unit: Unit, time: number) => HTMLElement[]} */
function linesOf(unit, time) {
    const {points, most} = unit.healthAt(time);
    /** @type {(name: string, left: number, colour: string, kind: string) => HTMLElement} */
    const line = (name, left, colour, kind) => h("div", `${kind} small ${unit.isFallenAt(time) ? "soft" : ""}`, h("span", {}, name),
        meter(left / unit.full, colour), h("span", {}, Math.ceil(left)));
    return [line(words(unit.name), points, unit.isHero ? "#1787d0" : "#d55e00", "unit"),
        ...unit.hasSecondLayer ? [line("its max HP", most, "var(--soft)", "second-layer soft")] : []];
}

/** @type {(run: import("report/parts.js").Replay & {heroes?: string[], level?: import("models/level/page/level.js").Level}) => import("shared/replay/recording.js").Viewer} */
function combatViewer(run) {
    const hasTurns = run.events.kind.includes("round");
    /** @type {RunEvent[]} */
    const upright = eventsOf(run.events).map(event => ({...event, y: (run.level?.rows ?? 0) - event.y})); // An arena's y points up.
    const events = hasTurns ? paceTurns(upright) : upright;
    const ends = events.flatMap(({kind}, index) => kind === "end" && index + 1 < events.length ? index + 1 : []);
    /** A day has several. */
    const fights = [0, ...ends].map((start, number) => {
        const own = events.slice(start, ends[number]);
        return own.filter(event => event.kind === "spawn").map(spawn => Object.assign(
            new Unit(spawn, own, Boolean(run.heroes?.includes(spawn.actor)) || / for the (team|party)$/.test(spawn.text), hasTurns ? STRIDE_SECONDS : Infinity),
            {leaves: events[ends[number]]?.time ?? Infinity}));
    });
    for (const hero of fights.flat().filter(unit => unit.isHero)) // One may enter wounded.
        hero.full = Math.max(hero.full, fights[0].find(unit => unit.isHero && unit.name === hero.name)?.full ?? 0);
    const level = run.level || fights.map(lineUp).sort((a, b) => b.rows - a.rows)[0], ground = groundLayers(level);
    /** @type {(time: number) => Unit[]} */
    const unitsAt = time => fights.flat().filter(unit => unit.enters <= time && time < unit.leaves);
    const story = events.filter(event => hasTurns || event.kind !== "move");
    /** @type {(isHero: boolean, time: number) => HTMLElement[]} */
    const sideAt = (isHero, time) => unitsAt(time).filter(unit => unit.isHero === isHero).flatMap(unit => linesOf(unit, time));
    const rounds = events.filter(event => event.kind === "round");
    /** @type {(time: number) => string} */
    const fightAt = time => ends.length ? `fight ${1 + ends.filter(start => events[start].time <= time).length}, ` : "";
    return {
        clock: hasTurns ? time => `${fightAt(time)}round ${rounds[Math.max(countUntil(rounds, time) - 1, 0)].amount}` : undefined,
        duration: events[events.length - 1].time + 1,
        extent: {x: level.columns, y: level.rows},
        events: () => story,
        describe: time => [section("Party", sideAt(true, time)), section("Enemies", sideAt(false, time))],
        draw(pen, time) {
            const units = unitsAt(time), named = new Map(units.map(unit => [unit.name, unit]));
            pen.context.save();
            ground.floor(pen);
            ground.walls(pen);
            pen.context.restore();
            for (const {kind, actor, target, time: struck} of story.slice(countUntil(story, time - BLOW_SECONDS), countUntil(story, time))) {
                const from = named.get(actor), to = named.get(target), colour = {damage: "bad", heal: "good", skill: "accent"}[kind];
                if (from && to && colour)
                    drawBlow(pen, from.placeAt(time), to.placeAt(time), colour, 1 - (time - struck) / BLOW_SECONDS);
            }
            units.sort((a, b) => Number(b.isFallenAt(time)) - Number(a.isFallenAt(time))).forEach(unit => drawUnit(pen, unit, time));
            drawHealthChanges(pen, story, time, event => named.get(event.target)?.placeAt(time));
        },
    };
}

extensions.viewer = ([run]) => combatViewer(run);
