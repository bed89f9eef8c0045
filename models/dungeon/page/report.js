/* The Rooms tab: the best room that each cell's searches found, and the elites of each bin. */

import {binsOf} from "models/dungeon/page/room/bins.js";
import {thumbnail} from "models/dungeon/page/room/draw.js";
import {spread} from "report/excerpt.js";
import {extensions} from "report/extensions.js";
import {editNote} from "report/notes/editor.js";
import {held, isServed, load, measureNamed, overview} from "report/parts.js";
import {fill, h} from "shared/dom.js";
import {counted} from "shared/format.js";
import {button, select} from "shared/widgets.js";

/** @typedef {import("report/main.js").Report} Report */

/** @typedef {{room: import("models/dungeon/page/room/tiles.js").Room, fitness: number, place: number[]}} ShownRoom An elite's place is its column and row. */
/** @typedef {ShownRoom & {title: string, cell?: number, where: string | null, bin?: string}} Find */

const MOST_CELLS = 120;

/** @type {(query: Record<string, number>) => Promise<{where: string | null, best: ShownRoom[], elites: ShownRoom[]} | null>} */
const loadRooms = query => load("rooms", query);

/** @type {(report: Report, find: Find) => void} */
function enlarge({excerpt, notebook}, {room, fitness, title, cell, where, bin}) {
    const command = ["playfarm room export", overview.argument, where && `--where ${where}`, bin && `--bin ${bin}`, `-o room${cell === undefined ? "" : `-${cell}`}${bin ? `-bin-${bin.replace(",", "-")}` : ""}.dungeon`];
    const addNote = () => {
        dialog.close();
        editNote(notebook, {cell: cell === undefined ? null : excerpt.subjectOf(cell), tags: bin ? [`bin ${bin.replace(",", " ")}`] : []});
    };
    /** @type {HTMLDialogElement} */
    const dialog = h("dialog", {"aria-label": title, onclose: () => dialog.remove()}, h("div", "stack",
        h("div", "row", h("b", "grow", title), h("span", "soft", `fitness ${fitness.toFixed(3)}`)),
        pictureOf(title, room),
        h("code", "soft", command.filter(Boolean).join(" ")),
        h("div", "row", button("Add a note", addNote), h("span", "grow"), button("Close", () => dialog.close(), {class: "primary"}))));
    document.body.append(dialog);
    dialog.showModal();
}

/** @type {(title: string, room: import("models/dungeon/page/room/tiles.js").Room) => HTMLElement} */
const pictureOf = (title, room) =>
    h("div", {class: "room", style: `aspect-ratio: ${room.tiles[0].length} / ${room.tiles.length}`}, thumbnail(title, room));

/** @type {(report: Report, find: Find) => HTMLElement} */
const roomButton = (report, find) => h("button", {class: "shown-room small", onclick: () => enlarge(report, find)},
    pictureOf(find.title, find.room), h("b", {}, find.fitness.toFixed(3)), !find.bin && find.title.split(" \u00b7 ").map(part => h("span", "soft", part)));

/** @type {(report: Report, cell: number) => Promise<HTMLElement[]>} None if no search found a room there. */
async function bestRoomOf(report, cell) {
    const rooms = await loadRooms({cell});
    return (rooms?.best || []).map(shown => roomButton(report, {...shown, cell, where: rooms?.where ?? null, title: report.excerpt.nameOf(cell)}));
}

/** @type {(report: Report, cell: number | undefined) => Promise<HTMLElement | null>} */
async function elitesOf(report, cell) {
    const rooms = await loadRooms(cell === undefined ? {} : {cell}), measure = measureNamed("elite_room");
    if (!rooms?.elites.length || !measure)
        return null;
    const [rows, columns] = measure.dimensions.map(({values}) => values.length);
    const [, across, up] = measure.meaning.replace(/_/g, " ").match(/by (.*) \(x\) and (.*) \(y\)/) || [];
    return h("div", "chart", h("div", "y-title", `${up} \u2192`),
        h("div", {class: "elites", style: `grid-template: repeat(${rows}, 1fr) auto / auto repeat(${columns}, minmax(0, 1fr))`}, binsOf(columns, rows, (x, y) => {
            const exhibit = rooms.elites.find(({place}) => place[0] === x && place[1] === rows - 1 - y), bin = `${x},${y}`;
            return exhibit ? roomButton(report, {...exhibit, cell, bin, where: rooms.where, title: `The elite of bin ${bin}`}) : h("i");
        })),
        h("div", "x-title", `${across} \u2192`));
}

/** @type {(report: Report) => import("report/main.js").View} */
function roomsView(report) {
    const {excerpt} = report, element = h("div", "sheet stack"), elites = h("div");
    const cells = isServed ? spread([...excerpt.runs.keys()], MOST_CELLS).map(index => excerpt.cellAt(index))
        : held("rooms").map(({cell}) => cell).sort((a, b) => a - b);
    const chooser = cells.length > 1 && select("elites", [["", "All cells"], ...cells.map(cell => [String(cell), excerpt.nameOf(cell)])], "",
        async cell => fill(elites, await elitesOf(report, cell ? Number(cell) : undefined)));
    return {element, async show() {
        if (element.hasChildNodes())
            return;
        const best = (await Promise.all(cells.map(cell => bestRoomOf(report, cell)))).flat();
        fill(elites, await elitesOf(report, undefined));
        const which = best.length < overview.nCells ? `${best.length} of the ${counted(overview.nCells, "cell")}` : "each cell";
        fill(element,
            h("div", {}, h("h2", {}, "The best rooms"), h("p", "soft", best.length === 0 ? "No search found a feasible room."
                : `The fittest room of ${which}, with its fitness. Click one to export it.`)),
            h("div", "gallery", best),
            elites.hasChildNodes() && [
                h("div", "row", h("div", "grow", h("h2", {}, "Elites"), h("p", "soft", "The fittest room of each kind.")), chooser),
                elites]);
    }};
}

if (measureNamed("best_room")) {
    extensions.tabs.set("Rooms", roomsView);
    extensions.cellDetail = bestRoomOf;
}
