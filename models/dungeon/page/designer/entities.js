/* The editor of any level: places, drags and tags entities on a map that it never changes. */

import {drawPlaytestGrid, drawPlaytestMarks, layerControls, legend} from "models/dungeon/page/designer/playtest/layer.js";
import {playtestPanel} from "models/dungeon/page/designer/playtest/panel.js";
import {announce, commit, on, store} from "models/dungeon/page/designer/store.js";
import {groundLayers} from "models/level/page/level.js";
import {drawMarker, drawReach, markerLegend} from "models/level/page/markers.js";
import {fill, h} from "shared/dom.js";
import {words} from "shared/format.js";
import {MapView} from "shared/map/view.js";
import {themed} from "shared/theme.js";
import {button, checkbox, field, onceButton, section, segments, select} from "shared/widgets.js";

/** @typedef {{name: string, type: string, x: number, y: number} & Record<string, any>} Row In cells. */
/** @typedef {import("shared/map/view.js").Point} Point */

const OWN_COLUMNS = ["name", "type", "x", "y", "always_known"], RADIUS = 7;

const tool = {isPlacing: false, type: "enemy_low"};
let chosen = -1;
/** The chosen row, as the form shows it. */
let shown = "";
/** @type {Point | null} Where the chosen entity is being dragged. */
let dragged = null;

/** @returns {Row[]} */
const rows = () => store.document.map((/** @type {Row} */ row, /** @type {number} */ index) =>
    index === chosen && dragged ? {...row, ...dragged} : row);

/** @type {(at: Point) => Point} The centre of the nearest cell. */
function snapped({x, y}) {
    const {columns, rows: height, tileSize} = store.opened.level;
    return {x: Math.min(Math.max(Math.floor(x / tileSize), 0), columns - 1) + 0.5,
        y: Math.min(Math.max(Math.floor(y / tileSize), 0), height - 1) + 0.5};
}

/** @type {(label: string, change: object) => void} */
function amend(label, change) {
    if (!rows()[chosen])
        return;
    commit(`${label} ${rows()[chosen].name}`, rows().map((row, index) => index === chosen ? {...row, ...change} : row));
}

/** @param {Point} at */
function place(at) {
    const others = rows().filter(row => tool.type !== "start" || row.type !== "start"), names = new Set(others.map(row => row.name));
    let name = tool.type;
    for (let count = 2; names.has(name); count++)
        name = `${tool.type} ${count}`;
    commit(`Place ${name}`, [...others, {name, type: tool.type, ...snapped(at)}]);
    chosen = others.length;
    announce("view");
}

function removeChosen() {
    const index = chosen;
    [chosen, shown] = [-1, "null"];
    if (rows()[index])
        commit(`Remove ${rows()[index].name}`, rows().filter((_, other) => other !== index));
}

/** @type {import("shared/map/view.js").Layer} */
function drawEntities(pen) {
    const {level: {tileSize}, types} = store.opened;
    rows().forEach((row, index) => {
        const x = row.x * tileSize, y = row.y * tileSize, role = types[row.type];
        const across = row.width * tileSize / 2, down = row.height * tileSize / 2;
        const stops = row.patrol ? row.patrol.split(";").map((/** @type {string} */ stop) => stop.trim().split(/\s+/).map(Number)) : [];
        drawReach(pen, {...row, role, area: across > 0 ? {left: x - across, right: x + across, top: y - down, bottom: y + down} : null,
            patrol: stops.length ? [{x, y}, ...stops.map((/** @type {number[]} */ stop) => ({x: stop[0] * tileSize, y: stop[1] * tileSize}))] : []});
        drawMarker(pen.context, role, pen.x(x), pen.y(y), RADIUS);
        if (index === chosen) {
            pen.context.lineWidth = 2;
            pen.context.strokeStyle = themed("accent");
            pen.context.strokeRect(pen.x(x) - 2 * RADIUS, pen.y(y) - 2 * RADIUS, 4 * RADIUS, 4 * RADIUS);
        }
    });
}

/** @param {object} change made in the form, which then needs no rebuilding, and so keeps its focus */
function tag(change) {
    shown = JSON.stringify({...rows()[chosen], ...change});
    amend("Tag", change);
}

/** @param {HTMLElement} form */
function refresh(form) {
    const now = JSON.stringify(rows()[chosen]) ?? "";
    if (now !== shown || !form.hasChildNodes())
        fill(form, details());
    shown = now;
}

function details() {
    const row = rows()[chosen];
    if (!row)
        return h("p", "small soft", "Click an entity to tag it, or drag it elsewhere.");
    /** @param {string} column */
    const text = column => {
        const input = h("input", {type: "text", name: column, value: row[column], onchange: () => tag({[column]: input.value})});
        return field(column, input);
    };
    const key = h("input", {type: "text", name: "property", placeholder: "damage"}), value = h("input", {type: "text", name: "value", placeholder: "25"});
    return section("Entity", text("name"),
        field("type", select("type", Object.keys(store.opened.types), row.type, type => tag({type}))),
        checkbox("Always known", Boolean(row.always_known), known => tag({always_known: Number(known)})),
        Object.keys(row).filter(column => !OWN_COLUMNS.includes(column)).map(text), h("div", "pair", key, value),
        h("div", "row", button("Add property", () => key.value.trim() && !OWN_COLUMNS.includes(key.value.trim().toLowerCase())
            && amend("Tag", {[key.value.trim()]: value.value})), onceButton("Remove", removeChosen)));
}

function entityMap() {
    const {level} = store.opened, ground = groundLayers(level), map = new MapView("The level");
    /** @param {Point} at */
    const under = at => map.pick(rows().map((row, index) => ({row, index, x: row.x * level.tileSize, y: row.y * level.tileSize})), at);
    map.setExtent(level.columns * level.tileSize, level.rows * level.tileSize);
    map.layers = [ground.floor, drawPlaytestGrid, ground.walls, drawEntities, drawPlaytestMarks];
    map.onHover = at => {
        const row = under(at)?.row;
        return row ? [row.name, words(row.type)] : null;
    };
    map.onClick = at => {
        chosen = under(at)?.index ?? -1;
        return tool.isPlacing && chosen < 0 ? place(at) : announce("view");
    };
    map.onPress = (at, event) => {
        const grabbed = event.button === 0 && under(at);
        if (!grabbed)
            return null;
        chosen = grabbed.index;
        announce("view");
        return {
            move(to) {
                dragged = snapped(to);
                map.draw();
            },
            end() {
                amend("Move", {});
                dragged = null;
            },
        };
    };
    on(["document", "view", "playtest"], () => map.draw());
    return map;
}

/** @returns {import("models/dungeon/page/designer/main.js").Editor} */
export function entityEditor() {
    const map = entityMap(), form = h("div", {}, details()), markers = h("div");
    on(["document"], () => {
        // Undo, or another tab, may have moved the chosen entity in the table.
        const name = JSON.parse(shown || "null")?.name, index = rows().findIndex(row => row.name === name);
        chosen = index >= 0 && rows()[chosen]?.name !== name ? index : chosen;
    });
    const showMarkers = () => fill(markers, markerLegend({...store.opened.level, entities: rows().map(row => ({...row, role: store.opened.types[row.type]}))}));
    on(["document"], showMarkers);
    on(["document", "view"], () => queueMicrotask(() => refresh(form)));
    showMarkers();
    map.legends = [markers, legend];
    /** @param {KeyboardEvent} event */
    const remove = event => form.contains(/** @type {Node} */ (event.target)) || event.repeat || removeChosen();
    const tools = section("Tool",
        segments("tool", [["move", "Choose and drag"], ["place", "Place"]], "move", name => Object.assign(tool, {isPlacing: name === "place"})),
        select("new type", Object.keys(store.opened.types), tool.type, type => Object.assign(tool, {type})));
    const element = h("main", "workspace", h("aside", "card stack", tools, form),
        h("div", "stage", h("div", "row", layerControls()), map.element, markers), h("aside", "card stack wide", playtestPanel()));
    return {element, tabs: null, keys: {delete: remove, backspace: remove}, picture: () => map.picture()};
}
