/* Keeps a playtest of the current drawing, for the chosen players. */

import {announce, ask, newest, on} from "models/dungeon/page/designer/store.js";

/** What the server is asked for: see models/dungeon/tools/designer/playtest/job.h. */
export const choices = {profiles: ["random"], runs: 200, campaign: false};

export const playtest = {
    isLive: true,
    isPending: false,
    layer: "heat",
    /** @type {any} The latest answer, which may be about an earlier drawing while another is pending. */
    result: null,
    problem: "",
    /** @type {{x: number, y: number, radius: number} | null} Of the finding under the pointer. */
    spotlight: null,
};

/** @type {(result: unknown, problem: string) => void} */
function settle(result, problem) {
    Object.assign(playtest, {result, problem, isPending: false, spotlight: null});
    announce("playtest");
}

const request = newest("playtest", result => settle({...result, ...choices}, ""), error => settle(null, error.message));

export function replaytest() {
    playtest.isPending = playtest.isLive;
    request(playtest.isLive ? choices : null);
    if (playtest.isLive)
        return announce("playtest");
    ask("stop").catch(() => {});
    settle(null, "");
}

export function startPlaytests() {
    on(["document"], () => playtest.isLive && replaytest());
    replaytest();
}

/**
 * A measure's values over all profiles, which play equally often.
 * @type {(name: string) => number[]}
 */
export function pooled(name) {
    /** @type {number[][]} */
    const cells = playtest.result.measures[name];
    return cells[0].map((_, i) => cells.reduce((sum, values) => sum + values[i], 0) / cells.length);
}

/** @param {string} name */
export function pooledGrid(name) {
    const {columns, step} = playtest.result, values = pooled(name);
    return {columns, rows: values.length / columns, step, values};
}
