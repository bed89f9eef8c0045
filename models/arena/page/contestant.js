/* One player of an arena match, as its events tell it. See models/arena/sim/events.h. */

import {isLeap} from "models/level/page/level.js";
import {countUntil} from "shared/replay/recording.js";

/**
 * @typedef {object} ArenaDetails
 * @property {number} player from 0
 * @property {number} team from 1
 * @property {number} heading degrees clockwise from north
 * @property {number} health a share, like armour
 * @property {number} armour
 * @property {string} weapon
 * @property {number} place_x
 * @property {number} place_y
 * @property {string | null} moving the state that it serves, if not the main one; likewise the next two
 * @property {string | null} aiming
 * @property {string | null} firing
 */

/** @typedef {import("shared/replay/recording.js").RunEvent & ArenaDetails} ArenaEvent */

const TICK = 0.1;

export class Contestant {
    /** @param {ArenaEvent[]} events of the whole match @param {number} player */
    constructor(events, player) {
        const own = events.filter(event => event.player === player);
        this.name = own[0].actor;
        this.team = own[0].team;
        this.moves = own.filter(event => event.kind === "move");
        this.deaths = own.filter(event => event.kind === "death");
        this.frags = events.filter(event => event.kind === "death" && event.target === this.name && event.player !== player);

        /** @type {{state: string, start: number, end: number}[]} Gaps are time spent dead. */
        this.spells = [];
        for (const {target: state, time} of this.moves) {
            const last = this.spells[this.spells.length - 1];
            if (last?.state === state && time - last.end < TICK / 2)
                last.end = time + TICK;
            else
                this.spells.push({state, start: time, end: time + TICK});
        }
    }

    /** @param {number} time @returns {ArenaEvent | null} The latest move, carried on to that time; null while dead. */
    at(time) {
        const count = countUntil(this.moves, time), move = this.moves[count - 1], next = this.moves[count];
        const death = this.deaths[countUntil(this.deaths, time) - 1];
        if (!move || death?.time >= move.time)
            return null;
        const share = next && !isLeap(move, next) ? (time - move.time) / TICK : 0;
        return share ? {...move, x: move.x + (next.x - move.x) * share, y: move.y + (next.y - move.y) * share} : move;
    }
}
