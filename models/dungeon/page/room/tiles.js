/* Painting. Each function returns a new room, and leaves alone the locks and doors in its way. */

/** @typedef {[x: number, y: number]} Spot */

/**
 * As in a dungeon's file.
 * @typedef {{name: string, tiles: string[], locks?: string[], cell?: Spot, disabled?: boolean, entities?: {type: string, at: Spot}[]}} Room
 */

const MAX_BOSSES = 2, MAX_ENTITIES = 32;

/** @type {Record<string, string[]>} */
export const PATTERNS = {
    "Chamber": ["##.##", "#...#", ".....", "#...#", "##.##"],
    "Corridor": ["#####", ".....", "#####"],
    "Choke point": ["#", "#", ".", "#", "#"],
    "Dead end": ["####", "...#", "####"],
    "Guard room": ["##.##", "#E..#", "#...#", "#..E#", "##.##"],
    "Treasure room": ["#####", "#T.T#", "#...#", "#...#", "##.##"],
    "Guarded treasure": ["#########", "#T..#E..#", "#........", "#T..#E..#", "#########"],
};

/** @type {(room: {tiles: string[]}) => Spot} */
export const sizeOf = ({tiles}) => [tiles[0].length, tiles.length];

/** @type {(room: Room, spot: Spot) => string | undefined} */
export const tileAt = ({tiles}, [x, y]) => tiles[y]?.[x];

/** @type {(room: Room, spot: Spot) => boolean} */
export const isLocked = ({locks}, [x, y]) => locks?.[y]?.[x] === "x";

/** @type {(room: Room, spot: Spot) => boolean} */
const isFree = (room, spot) => /^[.#ET]$/.test(tileAt(room, spot) ?? "") && !isLocked(room, spot);

/** @type {(room: {tiles: string[]}) => Spot[]} */
export const spotsOf = ({tiles}) => tiles.flatMap((row, y) => Array.from(row, (_, x) => /** @type {Spot} */ ([x, y])));

/** @type {(rows: string[], spot: Spot, letter: string) => string[]} */
const withLetter = (rows, [x, y], letter) => rows.map((row, at) => at === y ? row.slice(0, x) + letter + row.slice(x + 1) : row);

/** @type {(centre: Spot) => Spot[]} */
const block = ([x, y]) => [-1, 0, 1].flatMap(across => [-1, 0, 1].map(down => /** @type {Spot} */ ([x + across, y + down])));

/** @type {(room: Room, spot: Spot) => {type: string} | undefined} */
export const entityAt = ({entities}, spot) => entities?.find(({at}) => String(at) === String(spot));

/** @type {(room: Room, spot: Spot, type: string) => Room} Removes the entity that is there, or places one on the floor. */
export function toggleEntity(room, spot, type) {
    const old = entityAt(room, spot), others = (room.entities || []).filter(entity => entity !== old);
    const entities = old || tileAt(room, spot) !== "." || others.length === MAX_ENTITIES ? others : [...others, {type, at: spot}];
    return {...room, entities: entities.length > 0 ? entities : undefined};
}

/** @type {(tiles: string[], size: number[]) => number} How much would be lost outside that size. */
export const countBeyond = (tiles, [width, height]) => spotsOf({tiles}).filter(([x, y]) => (x >= width || y >= height) && !".D".includes(tiles[y][x])).length;

/** @type {(room: Room, spot: Spot, letter: string) => Room} */
export function paint(room, spot, letter) {
    return isFree(room, spot) && (letter === "." || !entityAt(room, spot)) ? {...room, tiles: withLetter(room.tiles, spot, letter)} : room;
}

/** @type {(room: Room, spot: Spot, locked: boolean) => Room} */
export function lock(room, spot, locked) {
    if (!tileAt(room, spot))
        return room;
    const locks = withLetter(room.locks ?? room.tiles.map(row => ".".repeat(row.length)), spot, locked ? "x" : ".");
    return {...room, locks: locks.join().includes("x") ? locks : undefined};
}

/** @type {(room: Room, from: Spot) => Spot[]} The tiles that are joined to one, and like it. */
export function patch(room, from) {
    const found = new Map([[String(from), from]]);
    for (const [x, y] of found.values()) {
        for (const next of /** @type {Spot[]} */ ([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]])) {
            if (tileAt(room, next) && tileAt(room, next) === tileAt(room, from) && isLocked(room, next) === isLocked(room, from))
                found.set(String(next), next);
        }
    }
    return [...found.values()];
}

/** @type {(room: {tiles: string[]}) => Spot[]} Their centres. */
export function bossesOf(room) {
    /** @type {Spot[]} */
    const centres = [];
    for (const [x, y] of spotsOf(room)) {
        if (room.tiles[y][x] === "B" && !centres.some(([across, down]) => Math.abs(across - x) < 2 && Math.abs(down - y) < 2))
            centres.push([x + 1, y + 1]);
    }
    return centres;
}

/** @type {(room: Room, centre: Spot) => Room} */
function addBoss(room, centre) {
    const fits = bossesOf(room).length < MAX_BOSSES && block(centre).every(spot => isFree(room, spot) && !entityAt(room, spot));
    return fits ? block(centre).reduce((painted, spot) => paint(painted, spot, "B"), room) : room;
}

/** @type {(room: Room, spot: Spot) => Room} Removes the boss that stands there, or places one. */
export function toggleBoss(room, spot) {
    const boss = bossesOf(room).find(centre => block(centre).some(part => String(part) === String(spot)));
    return boss ? block(boss).reduce((cleared, part) => lock({...cleared, tiles: withLetter(cleared.tiles, part, ".")}, part, false), room)
        : addBoss(room, spot);
}

/** @type {(room: Room, tiles: string[], corner: Spot) => Room} The stamp's doors become floor. */
export function stamp(room, tiles, [left, top]) {
    const painted = spotsOf({tiles}).reduce((sofar, [x, y]) => paint(sofar, [left + x, top + y], tiles[y][x].replace(/[DB]/, ".")), room);
    return bossesOf({tiles}).reduce((sofar, [x, y]) => addBoss(sofar, [left + x, top + y]), painted);
}

/** @type {(tiles: string[]) => string[]} A quarter turn clockwise. */
export const turned = tiles => Array.from(tiles[0], (_, x) => tiles.map(row => row[x]).reverse().join(""));

/** @type {(from: Spot, to: Spot) => Spot[]} Leaves no gap, however fast the pointer moves. */
export function line([x, y], [toX, toY]) {
    const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
    return Array.from({length: steps + 1}, (_, i) => [Math.round(x + (toX - x) * i / steps), Math.round(y + (toY - y) * i / steps)]);
}
