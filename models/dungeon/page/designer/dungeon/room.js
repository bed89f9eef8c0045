/* The room view: its tools, and the map that they paint on. */

import {drawEntities, drawPatterns, drawPlayedMarks, drawPlayedRoom, drawProblems, frame, PATTERN_LOOKS, shifted} from "models/dungeon/page/designer/dungeon/draw.js";
import {savedRooms} from "models/dungeon/page/designer/dungeon/saved_rooms.js";
import {commitRoom, currentRoom, look, problemsOf, restructure, roomCalled, scoreOf, state} from "models/dungeon/page/designer/dungeon/state.js";
import {legend} from "models/dungeon/page/designer/playtest/layer.js";
import {announce, on, store} from "models/dungeon/page/designer/store.js";
import {drawPadlock, drawRoom, drawSymbol} from "models/dungeon/page/room/draw.js";
import {entityAt, isLocked, line, lock, paint, patch, PATTERNS, sizeOf, stamp, tileAt, toggleBoss, toggleEntity, turned} from "models/dungeon/page/room/tiles.js";
import {fill, h} from "shared/dom.js";
import {capital, words} from "shared/format.js";
import {MapView} from "shared/map/view.js";
import {pageData} from "shared/server.js";
import {drawLabel, Surface} from "shared/surface.js";
import {themed} from "shared/theme.js";
import {button, checkbox, section, select, toast} from "shared/widgets.js";

/** @typedef {import("models/dungeon/page/room/tiles.js").Room} Room */
/** @typedef {import("models/dungeon/page/room/tiles.js").Spot} Spot */
/** @typedef {import("shared/map/view.js").Point} Point */

/** @type {Record<string, {key: string, letter?: string}>} */
const TOOLS = {floor: {key: "1", letter: "."}, wall: {key: "2", letter: "#"}, enemy: {key: "3", letter: "E"},
    treasure: {key: "4", letter: "T"}, boss: {key: "5", letter: "B"}, door: {key: "6", letter: "D"}, lock: {key: "l"}, start: {key: "s"}};

/* How many tiles of the rooms beyond the doors show, and the gap before them. */
const GLIMPSE = 2, GAP = 0.25, MARGIN = GLIMPSE + GAP;

const hand = {tool: "wall", fills: false, stampName: "", stamp: [""], type: ""};

/** @type {(at: Point) => Spot} */
const spotAt = ({x, y}) => [Math.floor(x - MARGIN), Math.floor(y - MARGIN)];

/** The rooms that the current one's doors lead to, each placed so that the doors face, and clear of the next. */
function glimpses() {
    const room = currentRoom(), [width, height] = sizeOf(room);
    /** @type {{room: string, at: Spot}[][]} */
    const pairs = store.document.links.flatMap((/** @type {any} */ link) => [[link.from, link.to], [link.to, link.from]]);
    const own = pairs.filter(([here]) => here.room === room.name);
    return own.map(([{at: [x, y]}, there]) => {
        const [right, below] = y === 0 ? [0, -1] : x === width - 1 ? [1, 0] : y === height - 1 ? [0, 1] : [-1, 0];
        const reach = 0.5 + GAP + GLIMPSE / 2;
        const gaps = own.map(([{at}]) => right ? at[0] === x && at[1] - y : at[1] === y && at[0] - x).filter(Boolean);
        const breadth = Math.min(2.5, ...gaps.map(gap => Math.abs(Number(gap)) / 2));
        return {room: /** @type {Room} */ (roomCalled(there.room)),
            corner: [x + right * (1 + GAP) - there.at[0], y + below * (1 + GAP) - there.at[1]],
            centre: [x + 0.5 + right * reach, y + 0.5 + below * reach], half: right ? [GLIMPSE / 2, breadth] : [breadth, GLIMPSE / 2]};
    });
}

/** @param {Point} at */
const glimpseAt = ({x, y}) => glimpses().find(({centre, half}) =>
    Math.abs(x - MARGIN - centre[0]) < half[0] && Math.abs(y - MARGIN - centre[1]) < half[1]);

/** @type {import("shared/map/view.js").Layer} */
function drawGlimpses(pen) {
    const {context, scale, x, y} = pen;
    for (const {room, corner, centre, half} of glimpses()) {
        context.save();
        context.beginPath();
        context.rect(x(centre[0] - half[0]), y(centre[1] - half[1]), 2 * half[0] * scale, 2 * half[1] * scale);
        context.clip();
        context.globalAlpha = 0.5;
        drawRoom(shifted(pen, corner[0], corner[1]), room);
        context.restore();
        drawLabel(context, room.name, x(centre[0] - half[0] + 0.5), y(centre[1] - half[1] + 0.3), themed("soft"));
    }
}

/** @type {import("shared/map/view.js").Layer} */
function drawCurrent(pen) {
    const room = state.draft ?? currentRoom(), traversal = state.draft ? state.previewTraversal : state.traversal;
    const problems = problemsOf(room, traversal);
    drawGlimpses(pen);
    (state.previewTraversal ? drawRoom : drawPlayedRoom)(pen, room);
    if (state.traversal?.start?.room === room.name)
        drawSymbol(pen, "start", state.traversal.start.at);
    drawEntities(pen, room);
    drawProblems(pen, problems);
    frame(pen, room, themed(state.previewTraversal ? "accent" : problems.some(({tiles}) => tiles.length) ? "bad" : "edge"), 3);
    if (state.showsPatterns)
        drawPatterns(pen, room, scoreOf(room, traversal)?.patterns ?? []);
    if (!state.previewTraversal)
        drawPlayedMarks(pen, room);
}

/** @param {Spot} spot */
function stamped([x, y]) {
    const room = currentRoom(), [width, height] = sizeOf({tiles: hand.stamp});
    const fitsExactly = String([width, height]) === String(sizeOf(room));
    return stamp(room, hand.stamp, fitsExactly ? [0, 0] : [x - (width >> 1), y - (height >> 1)]);
}

/** @type {(spot: Spot) => import("shared/map/view.js").Stroke} */
function brushStroke(spot) {
    const {tool} = hand, {letter} = TOOLS[tool], locks = !isLocked(currentRoom(), spot);
    let room = currentRoom(), last = spot;
    /** @param {Spot[]} spots */
    const touch = spots => {
        room = spots.reduce((sofar, each) => letter ? paint(sofar, each, letter) : lock(sofar, each, locks), room);
        look({draft: room});
    };
    touch(hand.fills ? patch(room, spot) : [spot]);
    return {
        move(at) {
            touch(line(last, spotAt(at)));
            last = spotAt(at);
        },
        end: () => commitRoom(letter ? `Paint ${tool}` : locks ? "Lock" : "Unlock", room),
    };
}

/** @param {Point} at */
function click(at) {
    const room = currentRoom(), spot = spotAt(at), {tool} = hand;
    if (!tileAt(room, spot))
        look({roomName: (glimpseAt(at)?.room ?? room).name, draft: null});
    else if (tool === "door" || tool === "start")
        restructure(`${capital(tool)} in ${room.name}`, {action: tool, room: room.name, at: spot});
    else if (tool === "stamp")
        commitRoom(`Stamp ${hand.stampName}`, stamped(spot));
    else if (tool === "entity")
        commitRoom(capital(words(entityAt(room, spot)?.type ?? hand.type)), toggleEntity(room, spot, hand.type));
    else if (tool !== "boss")
        brushStroke(spot).end();
    else if (toggleBoss(room, spot) !== room)
        commitRoom("Boss", toggleBoss(room, spot));
    else
        toast("A boss needs 3 by 3 free tiles, and a room holds two at most.");
}

/** @param {Point} at */
function hover(at) {
    const room = currentRoom(), spot = spotAt(at), beyond = glimpseAt(at);
    if (hand.tool === "stamp")
        look({draft: tileAt(room, spot) ? stamped(spot) : null});
    if (beyond)
        return [`Go to ${beyond.room.name}`];
    /** @type {(thing: {tiles: Spot[]}) => boolean} */
    const isHere = ({tiles}) => tiles.some(tile => String(tile) === String(spot));
    /** @type {import("models/dungeon/page/designer/dungeon/draw.js").Pattern[]} */
    const patterns = state.showsPatterns ? scoreOf(room)?.patterns ?? [] : [];
    const entity = entityAt(room, spot);
    const lines = [...entity ? [capital(words(entity.type))] : [], ...problemsOf(room).filter(isHere).map(({reason}) => capital(reason)),
        ...patterns.filter(isHere).filter(({kind}) => kind !== "chamber" && PATTERN_LOOKS[kind]).reverse()
            .map(({kind}) => `${capital(words(kind))}: ${PATTERN_LOOKS[kind][1].toLowerCase()}`)];
    return lines.length ? lines : null;
}

export function roomMap() {
    const map = new MapView("The room");
    map.layers = [pen => drawCurrent(shifted(pen, MARGIN, MARGIN))];
    map.legends = [legend];
    map.onClick = click;
    map.onHover = hover;
    map.onPress = (at, event) => event.button === 0 && tileAt(currentRoom(), spotAt(at))
        && !["boss", "door", "start", "stamp", "entity"].includes(hand.tool) ? brushStroke(spotAt(at)) : null;
    map.canvas.oncontextmenu = event => event.preventDefault();
    map.canvas.addEventListener("mouseleave", () => hand.tool === "stamp" && look({draft: null}));
    on(["document", "view", "scores", "playtest"], () => {
        const [width, height] = sizeOf(currentRoom());
        map.setExtent(width + 2 * MARGIN, height + 2 * MARGIN);
        map.draw();
    });
    return map;
}

/** @param {string} tool */
function icon(tool) {
    const {canvas} = new Surface("", (context, scale) => {
        /** @type {import("shared/map/view.js").Pen} */
        const pen = {context, scale, x: x => x * scale, y: y => y * scale};
        drawRoom(pen, {name: tool, tiles: [TOOLS[tool].letter?.replace("B", ".") ?? "."]});
        if (tool === "boss" || tool === "start")
            drawSymbol(pen, tool === "boss" ? "enemy" : tool, [0, 0], tool === "boss" ? 1.4 : 1);
        if (tool === "lock")
            drawPadlock(shifted(pen, -1.5, -0.05, 2.5), [0, 0], themed("ink"));
        frame(shifted(pen, 0.05, 0.05, 0.9), {name: tool, tiles: ["."]}, themed("line"), 1);
    });
    canvas.removeAttribute("tabindex");
    return canvas;
}

const palette = h("div");

/** @param {Partial<typeof hand>} change */
function take(change) {
    Object.assign(hand, change);
    state.draft = null;
    showPalette();
    announce("view");
}

function showPalette() {
    const stamps = new Map([...Object.entries(PATTERNS),
        ...savedRooms.templates.map(({name, tiles}) => /** @type {[string, string[]]} */ ([`Template: ${name}`, tiles]))]);
    fill(palette, section("Tools",
        h("div", "tools", Object.entries(TOOLS).map(([tool, {key}]) => h("button", {type: "button", name: `tool:${tool}`,
            title: `Key ${key.toUpperCase()}`, "aria-pressed": String(hand.tool === tool), onclick: () => take({tool})}, icon(tool), capital(tool)))),
        h("div", "row", checkbox("Fill", hand.fills, fills => take({fills})), h("div", "grow",
            select("stamp", [["", "Stamp\u2026"], ...stamps.keys()], hand.tool === "stamp" ? hand.stampName : "",
                stampName => take(stampName ? {tool: "stamp", stampName, stamp: stamps.get(stampName)} : {tool: "wall"})))),
        select("entity", [["", "Other entities\u2026"], ...Object.keys(pageData().types).filter(type => type !== "start").map(type => [type, words(type)])],
            hand.tool === "entity" ? hand.type : "", type => take(type ? {tool: "entity", type} : {tool: "wall"})),
        hand.tool === "stamp" && button("Turn the stamp", roomKeys.r)));
}

/** @type {Record<string, () => void>} */
export const roomKeys = {
    ...Object.fromEntries(Object.entries(TOOLS).map(([tool, {key}]) => [key, () => take({tool})])),
    f: () => take({fills: !hand.fills}),
    r: () => hand.tool === "stamp" && take({stamp: turned(hand.stamp)}),
};

export function toolPalette() {
    on(["savedRooms"], showPalette);
    showPalette();
    return palette;
}
