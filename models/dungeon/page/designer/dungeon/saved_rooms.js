/* Templates and pinned suggestions, which the server keeps in the working folder. */

import {closeDialog, showDialog} from "models/dungeon/page/designer/dialogs.js";
import {currentRoom} from "models/dungeon/page/designer/dungeon/state.js";
import {announce, ask} from "models/dungeon/page/designer/store.js";
import {h} from "shared/dom.js";
import {button, field, toast} from "shared/widgets.js";

/** @type {Record<"templates" | "pins", import("models/dungeon/page/room/tiles.js").Room[]>} */
export const savedRooms = {templates: [], pins: []};

/** @type {(list: keyof savedRooms, change?: object) => Promise<void>} */
export async function useSavedRooms(list, change = {}) {
    savedRooms[list] = await ask("saved", {list, ...change});
    announce("savedRooms");
}

/** @param {string[]} tiles */
export function pin(tiles) {
    useSavedRooms("pins", {add: {tiles}}).then(() => toast("Pinned, under Kept."), toast);
}

/** @type {(list: keyof savedRooms, room: import("models/dungeon/page/room/tiles.js").Room) => void} */
export function discard(list, {name, ...room}) {
    useSavedRooms(list, {remove: name}).then(() => toast(`Removed ${name}.`, () => useSavedRooms(list, {add: room, name}).catch(toast)), toast);
}

export function showSaveTemplate() {
    const {name, tiles} = currentRoom(), input = h("input", {type: "text", name: "template", value: name}), problem = h("p", "problem");
    showDialog("Save as a template", field("Name", input), problem, button("Save", () =>
        useSavedRooms("templates", {add: {tiles}, name: input.value}).then(closeDialog, error => problem.replaceChildren(error.message)), {class: "primary"}));
}
