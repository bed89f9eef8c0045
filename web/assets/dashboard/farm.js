/* What `playfarm status --json` says of a farm, and words for it. */

import {h} from "shared/dom.js";
import {brief, number} from "shared/format.js";
import {meter} from "shared/widgets.js";

/**
 * @typedef {{id: string, name: string, state: string, message: string, priority: number, progress: number,
 *     cells: number, cells_done: number, runs_done: number, runs_per_second: number, seconds_left: number | null,
 *     workers: number, owner: string, label: string, submitted: string | null, ended: string | null, overrides: string,
 *     model: string, version: string, cpu_hours: number, failed_runs: number, max_failures: string}} Job
 */

/** @typedef {{name: string, threads: number, tasks: number, runs_done: number, runs_per_second: number, tags: string[]}} Worker */
/** @typedef {{time: number, runs_per_second: number, workers: number, threads: number}} Sample */
/** @typedef {{jobs: Job[], workers: Worker[], history?: Sample[]}} Status */

/** @type {Record<string, string[]>} A chip's class, and a colour. */
const LOOKS = {running: ["low", "accent"], waiting: ["medium", "warn"], done: ["positive", "good"], failed: ["high", "bad"], cancelled: ["", "soft"]};

const moments = new Intl.DateTimeFormat(undefined, {month: "short", day: "numeric", hour: "2-digit", minute: "2-digit"});

/** @param {Job} job */
export const hasEnded = ({state}) => state !== "running" && state !== "waiting";

/** @param {Job} job */
export const stateChip = ({state}) => h("span", `chip state ${LOOKS[state][0]}`, state);

/** @param {Job} job */
export const progressMeter = ({state, progress}) => meter(progress, `var(--${LOOKS[state][1]})`);

/** @param {Job} job Only all is 100%. */
export const progressText = ({state, progress}) => `${state === "done" ? 100 : Math.min(Math.floor(100 * progress), 99)}%`;

/** @param {number} perSecond It fades towards 0, and never gets there. */
export const rateText = perSecond => brief(perSecond < 1e-4 ? 0 : perSecond);

/** @param {string | null} time */
export const moment = time => time ? moments.format(new Date(time)) : "";

/** @param {number} seconds */
export function duration(seconds) {
    const [size, unit] = seconds < 90 ? [1, "s"] : seconds < 5400 ? [60, "min"] : seconds < 172800 ? [3600, "h"] : [86400, "days"];
    const amount = seconds / size;
    return `${number(Number(amount.toFixed(amount < 10 && size > 1 ? 1 : 0)))} ${unit}`;
}
