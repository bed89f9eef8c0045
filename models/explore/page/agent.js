/* What one agent of the explore model knew and did at any moment. See models/explore/sim/events.h. */

import {isLeap} from "models/level/page/level.js";
import {countUntil, eventsOf} from "shared/replay/recording.js";

/** @typedef {import("shared/map/view.js").Point} Point */

/**
 * @typedef {import("shared/replay/recording.js").RunEvent &
 *     {heading: number, health: number, entity: number, place_x: number, place_y: number}} AgentEvent
 */

/** @type {(event: AgentEvent) => Point} */
export const placeOf = event => ({x: event.place_x, y: event.place_y});

/** The state of an agent's mind after some of its events. */
class Mind {
    constructor() {
        this.count = 0;
        this.sight = {range: 0, angle: 0};
        /** @type {Map<string, number>} */
        this.motives = new Map();
        /** @type {Map<number, "seen" | "remembered">} By entity. */
        this.known = new Map();
        /** @type {Set<number>} */
        this.visited = new Set();
        /** @type {Map<number, Point>} Where moving enemies are. */
        this.moved = new Map();
        /** @type {Map<string, Point & {mark: number}>} */
        this.map = new Map();
        /** @type {AgentEvent | null} */
        this.target = null;
        /** @type {Point[]} */
        this.route = [];
        this.isDead = false;
    }

    /** @param {AgentEvent} event */
    take(event) {
        const {kind, entity, amount} = event, place = placeOf(event);
        if (kind === "map")
            this.map.set(`${place.x} ${place.y}`, {...place, mark: amount});
        else if (kind === "view")
            this.sight = {range: amount, angle: place.x};
        else if (kind === "motive")
            this.motives.set(event.target, amount);
        else if (kind === "see" || kind === "know" || (kind === "lose" && this.known.has(entity)))
            this.known.set(entity, kind === "see" ? "seen" : "remembered");
        else if (kind === "forget")
            this.known.delete(entity);
        else if (kind === "visit")
            this.visited.add(entity);
        else if (kind === "enemy")
            this.moved.set(entity, place);
        else if (kind === "target")
            [this.target, this.route] = [event, []];
        else if (kind === "waypoint")
            this.route = [...this.route.slice(0, amount), place];
        else if (kind === "death")
            this.isDead = true;
    }
}

export class Agent {
    /**
     * @param {string} label
     * @param {import("shared/replay/recording.js").Recording} recording
     */
    constructor(label, recording) {
        this.label = label;
        /** @type {AgentEvent[]} */
        this.events = eventsOf(recording);
        this.moves = this.events.filter(event => event.kind === "move" || event.kind === "start");
        this.duration = this.events[this.events.length - 1].time;
        this.mind = new Mind();
    }

    /** @param {number} time */
    mindAt(time) {
        const count = countUntil(this.events, time);
        if (count < this.mind.count)
            this.mind = new Mind();
        while (this.mind.count < count)
            this.mind.take(this.events[this.mind.count++]);
        return this.mind;
    }

    /** @param {number} time */
    bodyAt(time) {
        const count = Math.max(countUntil(this.moves, time), 1);
        const from = this.moves[count - 1], to = this.moves[count] || from;
        const share = to.time > from.time && !isLeap(from, to, to.time - from.time) ? Math.max(time - from.time, 0) / (to.time - from.time) : 0;
        const heading = from.heading + ((to.heading - from.heading + 540) % 360 - 180) * share;
        return {x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share,
            angle: (heading - 90) * Math.PI / 180,
            health: this.events[Math.max(countUntil(this.events, time) - 1, 0)].health};
    }
}
