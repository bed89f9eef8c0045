/* Gives the report of any model that plays on a level its Level tab. */

import {grids, isSameLevel} from "models/level/page/report/map_cells.js";
import {LevelView} from "models/level/page/report/view.js";
import {extensions} from "report/extensions.js";
import {offers} from "report/parts.js";

/** @typedef {import("models/level/page/level.js").Level} Level */
/** @typedef {import("report/extensions.js").Run} Run */

/** @type {(titles: Record<string, string>, gridOfFinding: Record<string, string>) => void} */
export function addLevelTab(titles, gridOfFinding) {
    Object.assign(grids.titles, titles);
    grids.ofFinding = gridOfFinding;
    extensions.tabs.set("Level", report => offers("map") ? new LevelView(report) : null);
}

/** @type {(run: Run) => Level} */
const levelOf = run => Reflect.get(run, "level");

/** @type {(viewer: (runs: Run[], level: Level) => import("shared/replay/recording.js").Viewer) => void} It gets the runs on the first one's level. */
export function replayOnLevel(viewer) {
    extensions.viewer = runs => viewer(runs.filter(run => isSameLevel(levelOf(run), levelOf(runs[0]))), levelOf(runs[0]));
}
