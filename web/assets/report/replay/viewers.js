/* The viewer of each model. Any other model's runs are told as text. */

import {combatViewer} from "models/combat/page/report.js";
import {arenaViewer} from "models/arena/page/viewer.js";
import {exploreViewer} from "models/explore/page/viewer.js";
import {eventsOf} from "shared/replay/recording.js";

/** @typedef {import("report/parts.js").Replay & {label: string}} Run */
/** @typedef {{make: (runs: Run[]) => import("shared/replay/recording.js").Viewer, playsSeveral?: boolean}} Entry */

/** @param {Run[]} runs */
const levelOf = ([{level}]) => /** @type {import("report/parts.js").Level} */ (level);

/** @type {Entry} */
const AGENTS = {make: runs => exploreViewer(runs, levelOf(runs)), playsSeveral: true};

/** @type {Map<string, Entry>} */
const VIEWERS = new Map([
    ["arena", {make: runs => arenaViewer(runs, levelOf(runs))}],
    ["combat", {make: ([run]) => combatViewer(run)}],
    ["explore", AGENTS],
    ["logs", AGENTS],
]);

/** @type {Entry} */
const TEXT = {make([run]) {
    const events = eventsOf(run.events);
    return {duration: events[events.length - 1]?.time ?? 0, extent: null, events: () => events, draw() {}, describe: () => []};
}};

/** @param {string} model */
export const viewerOf = model => VIEWERS.get(model) || TEXT;
