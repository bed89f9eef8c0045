/* The report's data: an overview, and parts that come from inside the page or from its server. */

import {call, pageData} from "shared/server.js";

/** @typedef {Float32Array | Float64Array} Numbers */
/** @typedef {{labels: string[], groupOf: number[]}} Groups Rows of a matrix, and the one that each position falls in; -1 for none. */

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {(string | number | null)[]} values
 * @property {Groups} [groups] without them, each value is a row
 * @property {Groups} [coarseGroups] for when the matrix's other side describes the same cases
 */

/**
 * @typedef {object} Measure
 * @property {string} name
 * @property {string} meaning
 * @property {(number | null)[]} range the least and the most that a run can give
 * @property {boolean} isApproximate its intervals rest on no range
 * @property {string | null} units
 * @property {string} kind scalar or vector, or one that the model's module knows
 * @property {Column[]} dimensions its own, which follow the axes
 * @property {Column | null} bins centres of its histogram, with one outside each end
 */

/**
 * @typedef {object} Finding
 * @property {string} kind
 * @property {string} severity
 * @property {string} sentence
 * @property {{x: number, y: number, radius: number} | null} place
 * @property {{name: string, type: string, x: number | null, y: number | null}[]} entities
 * @property {{index: number}} cell
 * @property {number[]} cells those that its figures are the mean of
 * @property {{name: string, value: number, ci95: number | null, units: string | null}[]} figures
 * @property {string[]} affected
 * @property {number | null} run
 * @property {string | null} replay
 */

/**
 * @typedef {object} Axis
 * @property {number} length in the result
 * @property {number} first the excerpt's positions are spread evenly over `span` from here
 * @property {number} span
 * @property {Column[]} columns the axis itself, then what describes its cases
 * @property {string | null} best the descriptor to order its cases by, if they are many
 * @property {number[] | null} streams equal where positions share their random streams
 */

/**
 * @typedef {object} Replay
 * @property {string} cellName
 * @property {Record<string, number | null>} measures
 * @property {import("shared/replay/recording.js").Recording} events
 * @property {boolean} isCut
 * @property {string | null} failure
 */

/**
 * Values and spreads run over the excerpt's cells, and within each over the measure's dimensions.
 * @typedef {object} Parts
 * @property {{mean?: Numbers, ci95?: Numbers, count?: Numbers, otherMean?: Numbers, otherCi95?: Numbers, changeCi95?: Numbers}} values
 * @property {{axes: Axis[], runs: Numbers, failed?: Numbers}} excerpt
 * @property {{std: Numbers, min: Numbers, max: Numbers, histogram?: Numbers, kept?: Numbers}} spread
 * @property {{measures: Record<string, Numbers>, telling: {label: string, run: number}[]}} survey
 * @property {Replay} replay
 */

/**
 * @type {{id: string, name: string, stem: string, argument: string, compared: string | null, model: string, job: string, version: string,
 *     isComplete: boolean, isChecked: boolean, stopsEarly: boolean, kinds: string[], nCells: number,
 *     nRuns: number, measures: Measure[], findings: Finding[], remarks: string[], reductions: string[],
 *     changes?: import("report/changes.js").Changes, parts?: Record<string, string>}}
 */
export const overview = pageData();
export const isServed = overview.parts === undefined;
export const serveCommand = `playfarm report ${overview.argument} --serve`;

/** @param {string} name */
export const measureNamed = name => overview.measures.find(measure => measure.name === name);

/** @param {Measure} measure */
export const fitsMatrix = ({kind}) => kind === "scalar" || kind === "vector";

const MOST_KEPT = 100;

/** @type {Map<string, Promise<any>>} */
const kept = new Map();

/** @type {(kind: string, query: Record<string, string | number>) => string} */
function addressOf(kind, query) {
    const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
    return String(search) ? `${kind}?${search}` : kind;
}

/** @param {string} text */
function fromBase64(text) {
    const characters = atob(text), bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++)
        bytes[i] = characters.charCodeAt(i);
    return new Blob([bytes]);
}

/**
 * Reads what web/report/report_data.h writes.
 * @param {string} address
 */
async function unpack(address) {
    const packed = overview.parts ? fromBase64(overview.parts[address]) : await (await call(address)).blob();
    const inflater = new (Reflect.get(window, "DecompressionStream"))("deflate");
    const buffer = await new Response(packed.stream().pipeThrough(inflater)).arrayBuffer();
    const start = 8, end = start + new DataView(buffer).getUint32(0, true);
    const root = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, end)));
    /** @param {any} node */
    const revive = node => {
        if (Array.isArray(node?.$numbers)) {
            const [isWide, offset, count] = node.$numbers;
            return new (isWide ? Float64Array : Float32Array)(buffer, start + offset, count);
        }
        if (typeof node === "object" && node !== null && (!Array.isArray(node) || typeof node[0] === "object"))
            Object.keys(node).forEach(key => Reflect.set(node, key, revive(node[key])));
        return node;
    };
    return revive(root);
}

/** @type {(kind: string, query: Record<string, string | number>) => boolean} */
export const has = (kind, query) => overview.parts ? addressOf(kind, query) in overview.parts : overview.kinds.includes(kind);

/** @param {string} kind */
export const offers = kind => overview.parts ? held(kind).length > 0 : overview.kinds.includes(kind);

/**
 * The queries of the parts of one kind that a file holds.
 * @param {string} kind
 */
export function held(kind) {
    return Object.keys(overview.parts || {}).filter(address => address.startsWith(`${kind}?`)).map(address =>
        Object.fromEntries([...new URLSearchParams(address.slice(kind.length))].map(([name, value]) => [name, Number(value)])));
}

/**
 * @template {string} Kind
 * @param {Kind} kind
 * @param {Record<string, string | number>} query
 * @returns {Promise<(Kind extends keyof Parts ? Parts[Kind] : any) | null>} null if it is not to be had
 */
export async function load(kind, query) {
    if (!has(kind, query))
        return null;
    const address = addressOf(kind, query), part = kept.get(address) || unpack(address);
    kept.delete(address);
    kept.set(address, part);
    part.catch(() => kept.delete(address));
    if (kept.size > MOST_KEPT)
        kept.delete(kept.keys().next().value);
    return part;
}
