/* What a model's module adds to the report. It runs before the report starts. */

/** @typedef {import("report/main.js").Report} Report */
/** @typedef {import("report/main.js").View} View */
/** @typedef {import("report/parts.js").Replay & {label: string}} Run */

/**
 * A tab on which findings and notes have their places.
 * @typedef {object} MapTab
 * @property {string} name
 * @property {(cell: number) => Promise<number | null>} groundOf tells one map from another
 * @property {(note: import("report/notes/note.js").Note) => Promise<import("report/main.js").Focus | null>} find null if its subject is gone
 * @property {(focus: import("report/main.js").Focus & {cell: number}) => HTMLElement} thumbnail
 * @property {() => Promise<import("report/notes/evaluation.js").Entity[]>} entities
 * @property {() => Promise<Blob>} picture
 */

/**
 * @type {{tabs: Map<string, (report: Report) => (View & {mapTab?: MapTab}) | null>,
 *     cellDetail: ((report: Report, cell: number) => Promise<HTMLElement[]>) | null,
 *     viewer: ((runs: Run[]) => import("shared/replay/recording.js").Viewer) | null, playsSeveral: boolean}}
 */
export const extensions = {tabs: new Map(), cellDetail: null, viewer: null, playsSeveral: false};
