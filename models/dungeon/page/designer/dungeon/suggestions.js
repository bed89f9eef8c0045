/* Rooms on offer: suggestions, the grid of elites, and what was kept. Only a click applies one. */

import {discard, pin, savedRooms, showSaveTemplate, useSavedRooms} from "models/dungeon/page/designer/dungeon/saved_rooms.js";
import {commitRoom, currentRoom, preview, state} from "models/dungeon/page/designer/dungeon/state.js";
import {newest, on, store} from "models/dungeon/page/designer/store.js";
import {binsOf} from "models/dungeon/page/room/bins.js";
import {thumbnail} from "models/dungeon/page/room/draw.js";
import {countBeyond, sizeOf, stamp} from "models/dungeon/page/room/tiles.js";
import {fill, h} from "shared/dom.js";
import {capital, counted, words} from "shared/format.js";
import {pageData} from "shared/server.js";
import {button, checkbox, confirmation, field, onceButton, section, select, toast} from "shared/widgets.js";

/** @typedef {{tiles: string[], origin: string, fitness: number, bin: number[]}} Offer */

/** @type {{settings: {path: string, help: string, min: number, max: number}[], dimensions: string[]}} */
const controls = pageData();

/** @type {Record<string, string>} */
const settings = {};
const wanted = {count: 6, seed: 1}, grid = {x: "symmetry", y: "similarity", bins: 5};
const offers = h("div", {class: "offers", id: "suggestions"}), elites = h("div", {class: "offers elites", id: "elites"});

/** @type {(label: string, tiles: string[], ...caption: import("shared/dom.js").Child[]) => HTMLElement} */
function card(label, tiles, ...caption) {
    const applied = () => stamp(currentRoom(), tiles, [0, 0]), hide = () => preview(null);
    // A card that appears under a resting pointer is not being pointed at.
    const show = () => String(state.draft?.tiles) === String(applied().tiles) || preview(applied());
    const apply = async () => {
        const lost = countBeyond(tiles, sizeOf(currentRoom()));
        if (lost === 0 || await confirmation(`${label} is larger than this room, and ${counted(lost, "painted tile")} would be cut off.`, "Apply it anyway"))
            commitRoom(`Apply ${label}`, applied());
    };
    return h("div", "offer", h("button", {type: "button", title: label, onmousemove: show, onfocus: show, onmouseleave: hide, onblur: hide,
        onclick: (/** @type {MouseEvent} */ event) => event.detail > 1 || (event.shiftKey ? pin(tiles) : apply())},
    thumbnail(label, {name: label, tiles})), caption.length > 0 && h("div", "row", caption));
}

/** @type {(holder: HTMLElement, ...content: HTMLElement[]) => void} */
function settle(holder, ...content) {
    holder.setAttribute("aria-busy", "false");
    fill(holder, content);
}

/** @type {(holder: HTMLElement) => (error: Error) => void} */
const complainIn = holder => error => settle(holder, h("p", {class: "problem small", style: "grid-column: 1 / -1"}, error.message));

const askOffers = newest("suggest", (/** @type {Offer[]} */ found) => settle(offers, ...found.map(({tiles, origin, fitness}) =>
    card(`${words(origin)} suggestion`, tiles, h("span", {class: "grow", title: "Its origin, and its fitness from 0 to 1"},
        `${capital(words(origin.replace("_nodeadends", "")))} `, h("span", "soft", fitness.toFixed(2))),
    onceButton("Pin", () => pin(tiles), {class: "quiet"})))), complainIn(offers));

const askElites = newest("suggest", (/** @type {Offer[]} */ found) => {
    const {bins} = grid;
    elites.style.gridTemplateColumns = `auto repeat(${bins}, minmax(0, 1fr))`;
    settle(elites, ...binsOf(bins, bins, (x, y) => {
        const elite = found.find(({bin}) => bin[0] === x && bin[1] === y);
        return elite ? card(`elite of fitness ${elite.fitness.toFixed(2)}`, elite.tiles) : h("div", "vacant");
    }));
}, complainIn(elites));

let asked = "";

/** Searches for the panel that shows, if anything that the search depends on has changed. */
export function refreshOffers() {
    const room = currentRoom(), holder = [offers, elites].find(each => !each.closest("[hidden]"));
    const request = {room: room.name, settings, ...wanted, grid: holder === elites ? grid : undefined};
    const question = holder && !state.showsWorld ? JSON.stringify([room, store.document.start, request]) : "";
    if (question === asked)
        return;
    asked = question;
    holder?.setAttribute("aria-busy", "true");
    askOffers(question && holder === offers ? request : null);
    askElites(question && holder === elites ? request : null);
}

/** @type {(target: object, change: object) => void} */
function set(target, change) {
    Object.assign(target, change);
    refreshOffers();
}

export const reshuffle = () => set(wanted, {seed: wanted.seed + 1});

/** @type {(title: string, prefix: string) => HTMLElement} */
function settingGroup(title, prefix) {
    return h("details", "small", h("summary", {}, title), controls.settings.filter(({path}) => path.startsWith(prefix)).map(({path, help, min, max}) => {
        const input = h("input", {type: "number", name: path, min, max, step: max > 1 ? "any" : 0.01, placeholder: "auto",
            onchange: () => set(settings, {[path]: input.value || undefined})});
        return h("label", "setting", help, input);
    }));
}

/** Both searches heed these. */
export const targetControls = () => h("div", "stack tight",
    h("div", "row", checkbox("Symmetric", false, checked => set(settings, {symmetry: String(checked)})),
        checkbox("Similar", false, checked => set(settings, {similarity: String(checked)})), h("div", "grow"), button("Others", reshuffle)),
    settingGroup("Weights", "weights."), settingGroup("Wanted statistics", "targets."));

export const suggestionPanel = () => h("div", "stack tight", offers,
    select("count", ["6", "12", "24"].map(count => [count, `Show ${count}`]), "6", count => set(wanted, {count: Number(count)})));

export function elitePanel() {
    /** @type {import("shared/widgets.js").Options} */
    const dimensions = controls.dimensions.map(name => [name, words(name)]);
    return h("div", "stack tight", h("div", "pair", field("More to the right", select("x", dimensions, grid.x, x => set(grid, {x}))),
        field("More to the top", select("y", dimensions, grid.y, y => set(grid, {y})))), elites,
    select("bins", ["3", "4", "5", "6", "8"].map(bins => [bins, `${bins} by ${bins}`]), "5", bins => set(grid, {bins: Number(bins)})),
    h("p", "small soft", "The fittest room of each kind. Click to apply one; Shift+click pins it."));
}

export function keptPanel() {
    const panel = h("div", {class: "stack", id: "kept"});
    /** @param {keyof savedRooms} list */
    const cards = list => h("div", "offers", savedRooms[list].map(room => card(room.name, room.tiles, h("span", "grow", room.name),
        onceButton("Remove", () => discard(list, room), {class: "quiet"}))));
    on(["savedRooms"], () => fill(panel, section("Pinned", savedRooms.pins.length ? cards("pins") : h("p", "small soft", "Pin a suggestion to keep it here.")),
        section("Templates", cards("templates"), button("Save this room as a template", showSaveTemplate))));
    const load = () => Promise.all([useSavedRooms("pins"), useSavedRooms("templates")]);
    load().catch(toast);
    addEventListener("focus", () => load().catch(() => {}));
    return panel;
}
