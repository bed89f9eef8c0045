/* The whole dungeon: the world view, the minimap, and difficulty from room to room. */

import {drawEntities, drawPatterns, drawPlayedMarks, drawPlayedRoom, drawProblems, frame, shifted} from "models/dungeon/page/designer/dungeon/draw.js";
import {currentRoom, look, problemsOf, restructure, rooms, scoreOf, state} from "models/dungeon/page/designer/dungeon/state.js";
import {legend} from "models/dungeon/page/designer/playtest/layer.js";
import {bars} from "models/dungeon/page/designer/playtest/panel.js";
import {playtest, pooledGrid} from "models/dungeon/page/designer/playtest/session.js";
import {on, store} from "models/dungeon/page/designer/store.js";
import {drawRoom, drawSymbol} from "models/dungeon/page/room/draw.js";
import {countBeyond, sizeOf, tileAt} from "models/dungeon/page/room/tiles.js";
import {fill, h} from "shared/dom.js";
import {counted} from "shared/format.js";
import {MapView} from "shared/map/view.js";
import {drawLabel, Surface} from "shared/surface.js";
import {themed} from "shared/theme.js";
import {button, confirmation, field, onceButton, section, segments} from "shared/widgets.js";

/** @typedef {import("models/dungeon/page/room/tiles.js").Room} Room */
/** @typedef {import("models/dungeon/page/room/tiles.js").Spot} Spot */
/** @typedef {import("shared/map/view.js").Point} Point */
/** @typedef {import("shared/map/view.js").Pen} Pen */

/* In tiles. The margin holds the buttons that add rooms. */
const GAP = 2, MARGIN = 3;

let tool = "choose";
/** @type {Point[]} The ends of a link that is being dragged. */
let thread = [];

/** Rooms go by their cells; those without one fill rows below the others. */
function layout() {
    const pitch = [0, 1].map(axis => GAP + Math.max(...rooms().map(room => sizeOf(room)[axis])));
    const loose = rooms().filter(room => !room.cell), side = Math.ceil(Math.sqrt(loose.length));
    const firstRow = Math.max(-1, ...rooms().map(room => room.cell?.[1] ?? -1)) + 1;
    const placed = rooms().map(room => {
        const cell = room.cell ?? [loose.indexOf(room) % side, firstRow + Math.floor(loose.indexOf(room) / side)];
        return {room, cell, corner: [0, 1].map(axis => MARGIN + cell[axis] * pitch[axis] + (pitch[axis] - GAP - sizeOf(room)[axis]) / 2)};
    });
    const extent = [0, 1].map(axis => (Math.max(...placed.map(({cell}) => cell[axis])) + 1) * pitch[axis] - GAP + 2 * MARGIN);
    return {placed, pitch, extent};
}

/** The empty cells beside rooms. */
function vacancies() {
    const {placed, pitch, extent} = layout(), taken = new Set(placed.map(({cell}) => String(cell)));
    return placed.flatMap(({cell: [x, y]}) => [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]])
        .filter(cell => !taken.has(String(cell)) && taken.add(String(cell))).map(cell => {
            const [x, y] = [0, 1].map(axis => Math.min(Math.max(MARGIN + (cell[axis] + 0.5) * pitch[axis] - GAP / 2, 1), extent[axis] - 1));
            return {cell, x, y};
        });
}

/** @param {Point} at */
function tileUnder({x, y}) {
    return layout().placed.map(({room, corner}) => ({room, at: /** @type {Spot} */ ([Math.floor(x - corner[0]), Math.floor(y - corner[1])])}))
        .find(({room, at}) => tileAt(room, at));
}

/** @type {(pen: Pen, ends: Point[]) => void} */
function drawLink({context, scale, x, y}, ends) {
    context.beginPath();
    ends.forEach(end => context.lineTo(x(end.x), y(end.y)));
    Object.assign(context, {strokeStyle: "#b0783a", lineWidth: Math.max(scale / 3, 2)}).stroke();
}

/** @type {(pen: Pen, room: Room, isDetailed: boolean) => void} */
function drawPlace(pen, room, isDetailed) {
    const problems = problemsOf(room), isCurrent = room === currentRoom();
    pen.context.globalAlpha = room.disabled ? 0.25 : 1;
    (isDetailed && !room.disabled ? drawPlayedRoom : drawRoom)(pen, room);
    drawEntities(pen, room);
    drawProblems(pen, problems);
    frame(pen, room, themed(isCurrent ? "accent" : problems.some(({tiles}) => tiles.length) ? "bad" : "edge"), isCurrent ? 3 : 1);
    pen.context.globalAlpha = 1;
}

/** @type {(pen: Pen, room: Room, isDetailed: boolean) => void} */
function annotate(pen, room, isDetailed) {
    if (state.traversal?.start?.room === room.name)
        drawSymbol(pen, "start", state.traversal.start.at, 1.3);
    if (!isDetailed)
        return;
    if (state.showsPatterns)
        drawPatterns(pen, room, scoreOf(room)?.patterns ?? []);
    drawPlayedMarks(pen, room);
    drawLabel(pen.context, room.disabled ? `${room.name}, off` : room.name, pen.x(0) + 14, pen.y(0) - 10, themed(problemsOf(room).length ? "bad" : "ink"), 12);
}

/** @type {(pen: Pen, isDetailed: boolean) => void} */
function drawWorld(pen, isDetailed) {
    const {placed} = layout(), corners = new Map(placed.map(({room, corner}) => [room.name, corner]));
    placed.forEach(({room, corner}) => drawPlace(shifted(pen, corner[0], corner[1]), room, isDetailed));
    for (const link of store.document.links) {
        drawLink(pen, [link.from, link.to].map(({room, at}) => {
            const [left, top] = /** @type {number[]} */ (corners.get(room));
            return {x: left + at[0] + 0.5, y: top + at[1] + 0.5};
        }));
    }
    placed.forEach(({room, corner}) => annotate(shifted(pen, corner[0], corner[1]), room, isDetailed));
}

/** @param {number[]} cell Rooms without one first get the cell where they are shown, so that they stay there. */
async function addRoom(cell) {
    const document = {...store.document, rooms: layout().placed.map(({room, cell: own}) => ({...room, cell: own}))};
    if (await restructure("Add a room", {action: "add", cell, ...rooms().some(room => !room.cell) && {document}}))
        look({roomName: rooms()[rooms().length - 1].name});
}

/** @type {(map: MapView, at: Point) => void} */
function click(map, at) {
    const vacancy = map.pick(vacancies(), at), under = tileUnder(at);
    if (vacancy)
        addRoom(vacancy.cell);
    else if (under && tool === "start")
        restructure(`Start in ${under.room.name}`, {action: "start", room: under.room.name, at: under.at});
    else if (under)
        look({roomName: under.room.name});
}

/** @type {(map: MapView, at: Point) => import("shared/map/view.js").Stroke | null} */
function connect(map, at) {
    const from = tileUnder(at);
    thread = from ? [at, at] : [];
    return from ? {
        move(to) {
            thread = [at, to];
            map.draw();
        },
        end() {
            const to = tileUnder(thread[1]), here = {room: from.room.name, at: from.at};
            thread = [];
            map.draw();
            if (to?.room === from.room)
                restructure(`Door in ${here.room}`, {action: "door", ...here});
            else if (to)
                restructure(`Connect ${here.room} to ${to.room.name}`, {action: "connect", ...here, to: {room: to.room.name, at: to.at}});
        },
    } : null;
}

export function worldMap() {
    const map = new MapView("The dungeon");
    map.layers = [pen => drawWorld(pen, true)];
    map.legends = [legend];
    map.controlLayers = [pen => drawLink(pen, thread),
        pen => vacancies().forEach(({x, y}) => drawLabel(pen.context, "+", pen.x(x), pen.y(y), themed("accent"), 22))];
    map.onClick = at => click(map, at);
    map.onPress = (at, event) => tool === "connect" && event.button === 0 ? connect(map, at) : null;
    map.canvas.ondblclick = event => tool === "choose" && tileUnder(map.pointOf(event)) && look({showsWorld: false});
    map.onHover = at => {
        const room = tileUnder(at)?.room, steps = room && scoreOf(room)?.steps;
        return room ? [room.name, typeof steps === "number" && `${counted(steps, "step")} from the start`, ...problemsOf(room).map(({reason}) => reason)]
            : map.pick(vacancies(), at) && ["Add a room"];
    };
    on(["document", "view", "scores", "playtest"], () => {
        const [width, height] = layout().extent;
        map.setExtent(width, height);
        map.draw();
    });
    return map;
}

export function minimap() {
    const view = {scale: 1, left: 0, top: 0};
    const surface = new Surface("Minimap. Alt with an arrow moves between rooms.", (context, width, height) => {
        const [across, down] = layout().extent, scale = Math.min(width / (across - 4), height / (down - 4));
        Object.assign(view, {scale, left: (width - across * scale) / 2, top: (height - down * scale) / 2});
        drawWorld({context, scale, x: x => view.left + x * scale, y: y => view.top + y * scale}, false);
    });
    surface.canvas.className = "minimap";
    surface.canvas.onclick = ({offsetX, offsetY}) => {
        const under = tileUnder({x: (offsetX - view.left) / view.scale, y: (offsetY - view.top) / view.scale});
        if (under)
            look({roomName: under.room.name});
    };
    on(["document", "scores"], () => surface.draw());
    on(["view"], () => state.draft || surface.draw());
    return surface.canvas;
}

/** @type {(right: number, down: number) => void} */
export function step(right, down) {
    const {placed} = layout(), [x, y] = placed[rooms().indexOf(currentRoom())].cell;
    const next = placed.find(({cell}) => cell[0] === x + right && cell[1] === y + down);
    if (next)
        look({roomName: next.room.name, draft: null});
}

function roomForm() {
    const room = currentRoom(), {name, disabled} = room;
    /** @type {HTMLInputElement[]} */
    const sides = ["width", "height"].map((side, axis) => h("input", {type: "number", name: side, min: 3, max: 32, value: sizeOf(room)[axis]}));
    /** @type {(label: string, more?: object) => unknown} */
    const edit = (label, more) => {
        look({roomName: name});
        return restructure(`${label} ${name}`, {action: label.toLowerCase(), room: name, ...more});
    };
    /** @param {string} label */
    const action = label => onceButton(label, () => edit(label));
    const resize = async () => {
        const size = sides.map(side => side.valueAsNumber);
        const lost = countBeyond(room.tiles, size) + (room.entities || []).filter(({at}) => at[0] >= size[0] || at[1] >= size[1]).length;
        if (lost === 0 || await confirmation(`That size cuts ${counted(lost, "painted tile")} off ${name}.`, "Cut them off"))
            edit("Resize", {size});
    };
    return section(`Change ${name}`, h("div", "pair", field("Width", sides[0]), field("Height", sides[1]),
        button("Resize", resize), button("Edit", () => look({showsWorld: false}), {class: "primary"}),
        action(disabled ? "Enable" : "Disable"), action("Remove")));
}

export function worldTools() {
    const form = h("div");
    /** @type {Room | null} */
    let shownRoom = null;
    on(["document", "view"], () => shownRoom === currentRoom() || fill(form, (shownRoom = currentRoom()) && roomForm()));
    return h("div", "stack", section("Tool", segments("world", [["choose", "Choose"], ["connect", "Connect"], ["start", "Start"]], tool, chosen => {
        tool = chosen;
    }), h("p", "small soft", "+ adds a room. To connect, drag from one room's border to another's; click a door to remove it.")), form);
}

/** The health that a player loses in each room, from the nearest to the farthest. */
export function damageByRoom() {
    const {corners, level: {tileSize}} = playtest.result, {columns, step: side, values} = pooledGrid("damage_map");
    const reached = rooms().filter(room => corners[room.name] && typeof scoreOf(room)?.steps === "number");
    return section("Damage by room, nearest first", bars(reached.sort((a, b) => scoreOf(a).steps - scoreOf(b).steps).map(room => {
        const [left, top] = corners[room.name], unit = side / tileSize;
        return [room.name, values.reduce((sum, damage, i) => sum + (damage
            && tileAt(room, [Math.floor((i % columns + 0.5) * unit) - left, Math.floor((Math.floor(i / columns) + 0.5) * unit) - top]) ? damage : 0), 0)];
    }), 20));
}
