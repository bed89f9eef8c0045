/* The Replays tab: choose a cell and some of its runs, and watch them. */

import {indexIn} from "report/address.js";
import {labelOf, ravel, spread, unravel} from "report/excerpt.js";
import {extensions} from "report/extensions.js";
import {has, held, isServed, load, overview} from "report/parts.js";
import {storyViewer} from "report/replay/story.js";
import {fill, h} from "shared/dom.js";
import {capital, estimate, heading, words} from "shared/format.js";
import {Player} from "shared/replay/player.js";
import {button, field, section, select, table} from "shared/widgets.js";

/** @typedef {{cell: number, run: number, label: string}} Choice */

const MOST_TOGETHER = 7, MOST_OPTIONS = 2000, MOST_MEASURES = 8;

/** @type {(cell: number) => Promise<Choice[]>} The telling runs, and those that findings point to. */
async function runsOf(cell) {
    const telling = (await load("survey", {cell}))?.telling || [];
    const cited = overview.findings.flatMap(({kind, cell: {index}, run}) =>
        index === cell && run !== null ? {run, label: capital(kind.replace(/-/g, " "))} : []);
    return [...telling, ...cited].filter(({run}, index, all) => has("replay", {cell, run}) && all.findIndex(other => other.run === run) === index)
        .map(choice => ({...choice, cell}));
}

export class ReplayView {
    /** @param {import("report/main.js").Report} report */
    constructor(report) {
        this.report = report;
        this.excerpt = report.excerpt;
        /** @type {{cell?: number, run?: number}} */
        this.playing = {};
        this.cells = isServed ? spread(this.excerpt.playedCells(this.excerpt.axes.map(() => -1)), MOST_TOGETHER)
            : [...new Set(held("replay").map(({cell}) => cell))].sort((a, b) => a - b);
        this.company = "alone";
        this.turn = 0;
        this.player = new Player();
        this.controls = h("aside", "card stack");
        this.element = h("div", "workspace", this.controls, this.player.stage, h("aside", "card wide", this.player.panel));
    }

    /** That of the worst finding, or else a middling one. */
    get openingCell() {
        const cited = overview.findings.find(({cell, run}) => run !== null && has("replay", {cell: cell.index, run}));
        return cited?.cell.index ?? this.cells[this.cells.length >> 1] ?? 0;
    }

    /** @param {import("report/main.js").Focus} [focus] */
    async show(focus) {
        if (focus || !this.player.viewer)
            await this.watch(focus?.cell ?? this.openingCell, focus?.run);
        if (focus)
            this.player.setPlaying(true);
    }

    settings() {
        return {...this.playing, company: this.company === "alone" ? undefined : this.company};
    }

    /** @param {import("report/address.js").Settings} settings */
    restore(settings) {
        const cell = indexIn(settings.cell, overview.nCells), run = indexIn(settings.run, Infinity);
        this.company = ["runs", "cells"].find(company => company === settings.company) ?? "alone";
        return Math.min(cell, run) >= 0 && has("replay", {cell, run}) ? this.watch(cell, run) : this.show();
    }

    /** @param {number} cell @param {number} [run] */
    async watch(cell, run) {
        const turn = ++this.turn, offered = await runsOf(cell);
        const first = offered.find(choice => choice.run === (run ?? choice.run)) || {cell, run: run ?? 0, label: `Run ${run ?? 0}`};
        const choices = [first, ...await this.companionsOf(first, offered)].slice(0, MOST_TOGETHER);
        const runs = (await Promise.all(choices.map(async choice => {
            const replay = await load("replay", {cell: choice.cell, run: choice.run});
            return replay ? [{...replay, label: this.company === "cells" ? this.excerpt.nameOf(choice.cell) : choice.label}] : [];
        }))).flat();
        if (turn !== this.turn)
            return;
        this.player.load((extensions.viewer || storyViewer)(runs));
        this.layOutControls(first, offered, runs[0]);
        this.playing = {cell, run: first.run};
        this.report.remember();
    }

    /** @type {(first: Choice, offered: Choice[]) => Promise<Choice[]>} */
    async companionsOf(first, offered) {
        if (this.company !== "cells")
            return this.company === "runs" ? offered.filter(choice => choice !== first) : [];
        const others = await Promise.all(this.cells.filter(cell => cell !== first.cell).slice(0, MOST_TOGETHER).map(runsOf));
        return others.flatMap(choices => choices.slice(0, 1));
    }

    /** @type {(playing: Choice, offered: Choice[], replay: import("report/parts.js").Replay) => void} */
    layOutControls({cell, run}, offered, replay) {
        const number = h("input", {type: "number", name: "run", min: 0, required: true, value: run,
            onchange: () => number.reportValidity() && this.watch(cell, number.valueAsNumber)});
        fill(this.controls,
            isServed ? this.axisPickers(cell) : this.cells.length > 1 && field("Cell",
                select("cell", this.cells.map(other => [String(other), this.excerpt.nameOf(other)]), String(cell), other => this.watch(Number(other)))),
            h("div", "stack tight runs", offered.map(choice => button(`${choice.label} \u00b7 run ${choice.run}`, () => this.watch(cell, choice.run),
                {name: choice.label, "aria-pressed": String(choice.run === run)}))),
            isServed && field("Any run, by number", number),
            extensions.playsSeveral && field("Play it", select("company",
                [["alone", "Alone"], ["runs", "With the runs above"], ["cells", "With other cells"]], this.company, company => {
                    this.company = company;
                    this.watch(cell, run);
                })),
            section(`How run ${run} went`, overview.nCells > 1 && h("p", "small soft", replay.cellName.replace(/^the cell /, "")),
                table(null, overview.measures.filter(({name}) => typeof replay.measures[name] === "number").slice(0, MOST_MEASURES)
                    .map(({name, units}) => [words(name), estimate(Number(replay.measures[name]), null, units)]))),
            replay.failure && h("p", "small", h("b", {}, "This run failed: "), replay.failure),
            replay.isCut && h("p", "small soft", "The run is too long to show in full; this is its beginning."));
    }

    /** @param {number} cell */
    axisPickers(cell) {
        const {axes, lengths} = this.excerpt, positions = unravel(cell, lengths);
        return axes.map(({length, columns: [{name, values}]}, a) => {
            /** @param {string} position */
            const move = position => this.watch(ravel(positions.map((old, other) => other === a ? Number(position) : old), lengths));
            if (values.length === length && length <= MOST_OPTIONS)
                return field(heading(name), select(name, values.map((value, index) => [String(index), labelOf(value)]), String(positions[a]), move));
            const input = h("input", {type: "number", name, min: 0, max: length - 1, required: true, value: positions[a],
                onchange: () => input.reportValidity() && move(input.value)});
            return field(`${heading(name)}, by position`, input);
        });
    }
}
