/* Which room is in hand, what is being tried in its place, and the server's scores of both. */

import {announce, ask, commit, newest, on, store} from "models/dungeon/page/designer/store.js";
import {toast} from "shared/widgets.js";

/** @typedef {import("models/dungeon/page/room/tiles.js").Room} Room */

export const state = {
    roomName: "",
    showsWorld: false,
    showsPatterns: true,
    /** @type {Room | null} Shown instead of the room: a stroke under way, or a preview. */
    draft: null,
    /** @type {any} As pf_tour_json gives it. */
    traversal: null,
    /** @type {any} Likewise, with the preview in place. */
    previewTraversal: null,
};

/** @returns {Room[]} */
export const rooms = () => store.document.rooms;

/** @type {(name: string) => Room | undefined} */
export const roomCalled = name => rooms().find(room => room.name === name);

export const currentRoom = () => roomCalled(state.roomName) ?? rooms().find(room => !room.disabled) ?? rooms()[0];

/** @type {(room: Room, traversal?: any) => any} Undefined until the server has answered. */
export const scoreOf = (room, traversal = state.traversal) => traversal?.rooms.find((/** @type {Room} */ score) => score.name === room.name);

/** @type {(room: Room, traversal?: any) => {kind: string, reason: string, tiles: import("models/dungeon/page/room/tiles.js").Spot[]}[]} */
export function problemsOf(room, traversal = state.traversal) {
    const cutOff = (traversal?.problems ?? []).filter((/** @type {any} */ problem) => problem.room === room.name ||
        (problem.room === null && store.document.start?.room === room.name));
    const own = (scoreOf(room, traversal)?.problems ?? []).filter((/** @type {any} */ problem) => !cutOff.length || problem.kind !== "unreachable");
    return [...cutOff, ...own];
}

/** @param {Room} room */
const withRoom = room => ({...store.document, rooms: rooms().map(other => other.name === room.name ? room : other)});

/** @param {Partial<typeof state>} change */
export function look(change) {
    Object.assign(state, change);
    state.previewTraversal = state.draft && state.previewTraversal;
    announce("view");
}

const inspectPreview = newest("inspect", traversal => {
    state.previewTraversal = state.draft && traversal;
    announce("scores");
});

/** @param {Room | null} room */
export function preview(room) {
    inspectPreview(room && {document: withRoom(room)});
    look({draft: room, previewTraversal: null});
    announce("scores");
}

/** @type {(label: string, room: Room) => void} */
export function commitRoom(label, room) {
    preview(null);
    commit(`${label} in ${room.name}`, withRoom(room));
}

/**
 * Asks for one of the edits of models/dungeon/tools/designer/edits.h; again, if a stroke came in between.
 * @type {(label: string, edit: object) => Promise<boolean>}
 */
export async function restructure(label, edit) {
    const {document} = store, edited = await ask("edit", {document, ...edit}).catch(toast);
    if (edited && document !== store.document)
        return restructure(label, edit);
    if (edited)
        commit(label, edited);
    return Boolean(edited);
}

export function startScoring() {
    const inspect = newest("inspect", traversal => {
        state.traversal = traversal;
        announce("scores");
    });
    on(["document"], () => {
        preview(null);
        inspect({});
    });
    inspect({});
}
