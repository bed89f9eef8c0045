/* The Level tab: where players go, get hurt and die, with filters, paths, entities and pins. */

import {gridValue, groundLayers, whereOn} from "models/level/page/level.js";
import {entityLayer, markerLegend} from "models/level/page/markers.js";
import {CellChoice} from "models/level/page/report/choice.js";
import {valueLayers} from "models/level/page/report/dots.js";
import {narrows, outcomeControl, timeControl} from "models/level/page/report/filters.js";
import {byEntity, gridOf, grids, gridSuiting, mapsIn, NO_FILTER, slicesOf} from "models/level/page/report/map_cells.js";
import {groundOf, pinLayer, pinsOf, placeOf} from "models/level/page/report/pins.js";
import {spotlightLayer, thumbnail} from "models/level/page/report/spotlight.js";
import {nearestSteps, OUTCOMES, trailLayer, trailsOf} from "models/level/page/report/trails.js";
import {indexIn} from "report/address.js";
import {editNote} from "report/notes/editor.js";
import {has, load, measureNamed, overview, serveCommand} from "report/parts.js";
import {Scale} from "shared/colours.js";
import {fill, h} from "shared/dom.js";
import {clock, counted, estimate, percent, words} from "shared/format.js";
import {MapView} from "shared/map/view.js";
import {button, field, meter, section, segments, select, slider, toast} from "shared/widgets.js";

/** @typedef {import("shared/map/view.js").Point} Point */
/** @typedef {import("models/level/page/report/trails.js").Step} Step */

const MOST_TRAILS = 40, MOST_LISTED = 200, DOT_PIXELS = 26;

const ENTITY_LINES = [["visited", "visited by"], ["seen", "seen by"], ["entity_kills", "kills"]];
const MODES = [["other", "Before"], ["all", "After"], ["change", "Change"]];

export class LevelView {
    /** @param {import("report/main.js").Report} report */
    constructor(report) {
        this.report = report;
        this.choice = new CellChoice(report.excerpt);
        this.gridName = "heat";
        this.mode = "all";
        this.filter = {...NO_FILTER};
        this.nTrails = 0;
        /** @type {import("report/main.js").Focus} */
        this.focus = {};
        this.turn = 0;

        /** @type {Awaited<ReturnType<CellChoice["gather"]>>} */
        this.gathered = {maps: [], paths: [], source: ""};
        /** @type {ReturnType<typeof groundLayers> | null} */
        this.ground = null;
        /** @type {Set<number>} Those of the result's levels, as far as they have been looked at. */
        this.grounds = new Set();
        /** @type {Step | null} */
        this.hovered = null;

        this.map = new MapView("The level");
        this.controls = h("aside", "card stack");
        this.footer = h("div", "stack tight caption");
        this.listing = h("aside", "card stack");
        this.map.legends = [this.footer];
        this.element = h("div", "workspace", this.controls, h("div", "stage", this.map.element, this.footer), this.listing);
        /** @type {import("report/extensions.js").MapTab} */
        this.mapTab = {name: "Level", thumbnail, picture: () => this.map.picture(), find: note => this.find(note),
            groundOf: cell => load("map", {cell}).then(map => map && groundOf(map.level)),
            entities: async () => (await this.choice.sample()).flatMap(({map}) => map.level.entities)};
        report.notebook.addEventListener("change", () => this.ground && this.learnGrounds().then(() => this.draw()));
        addEventListener("themechange", () => this.draw());
    }

    /** @param {import("report/main.js").Focus} [focus] */
    async show(focus) {
        if (focus) {
            this.focus = focus;
            this.filter = {...NO_FILTER};
            this.mode = focus.mode ?? "all";
            this.gridName = focus.measure ?? (focus.kind ? gridSuiting(focus.kind) : this.gridName);
            if (focus.cell !== undefined)
                this.choice.take(focus.cells || [focus.cell]);
            this.map.fit();
        }
        if (focus || !this.ground)
            await this.gather();
    }

    settings() {
        const {choice: {only, indices}, filter: {outcome, from, until}} = this;
        return {layer: this.gridName, ...only.length > 0 ? {cells: only.join(" ")} : {at: indices.join(" ")}, paths: this.nTrails || undefined,
            mode: this.mode === "all" ? undefined : this.mode, outcome: outcome === "all" ? undefined : outcome,
            from: from || undefined, until: until < Infinity ? until : undefined};
    }

    /** @param {import("report/address.js").Settings} settings */
    restore({layer = "heat", cells = "", at = "", paths, mode, outcome = "", from, until}) {
        const {choice} = this, only = cells.split(" ").map(cell => indexIn(cell, overview.nCells)).filter(cell => cell >= 0);
        choice.indices = choice.excerpt.counts.map((count, a) => indexIn(at.split(" ")[a], count));
        choice.only = [];
        if (only.length > 0)
            choice.take(only);
        this.gridName = measureNamed(layer)?.kind === "grid" ? layer : "";
        this.mode = overview.compared && MODES.find(([name]) => name === mode)?.[0] || "all";
        this.nTrails = indexIn(paths, MOST_TRAILS + 1, 0);
        this.filter = {outcome: Object.keys(OUTCOMES).includes(outcome) ? outcome : "all", from: Number(from) || 0, until: Number(until) || Infinity};
        return this.gather();
    }

    async learnGrounds() {
        if (this.report.notebook.notes.some(({ground}) => ground !== null))
            this.grounds = new Set((await this.choice.sample()).map(({ground}) => ground));
    }

    /** @type {import("report/extensions.js").MapTab["find"]} */
    async find(note) {
        const own = this.report.excerpt.cellOf(note), sample = await this.choice.sample(), map = own >= 0 && await load("map", {cell: own});
        await this.learnGrounds();
        for (const {cell, map: {level}, ground} of map ? [{cell: own, map, ground: groundOf(map.level)}, ...sample] : sample) {
            const place = placeOf(note, level, ground, this.grounds);
            if (place)
                return {cell, place};
        }
        return null;
    }

    async gather() {
        const turn = ++this.turn, [gathered] = await Promise.all([this.choice.gather(), this.learnGrounds()]);
        if (turn !== this.turn)
            return;
        this.gathered = gathered;
        for (const {level} of gathered.maps.slice(0, 1)) {
            this.ground = groundLayers(level);
            this.map.setExtent(level.columns * level.tileSize, level.rows * level.tileSize);
        }
        this.refresh();
    }

    /** @param {Partial<Pick<LevelView, "gridName" | "mode">>} change */
    refresh(change = {}) {
        Object.assign(this, change);
        const layers = overview.measures.filter(({kind}) => kind === "grid").map(({name}) => [name, grids.titles[name] || words(name)]);
        const {paths} = this.gathered, draw = () => this.draw(), {filter} = this;
        const outcomes = slicesOf(this.gridName, "outcome"), times = slicesOf(this.gridName, "time_slice").map(Number), step = times[1] - times[0];
        const longest = Math.ceil(Math.max(1, ...paths.map(({points}) => points[points.length - 4] || 0)));
        fill(this.controls,
            field("Show", select("layer", [...layers, ["", "The level alone"]], this.gridName, gridName => this.refresh({gridName}))),
            this.choice.controls(() => this.gather()),
            outcomes.length > 0 && outcomeControl("Outcome", filter, outcomes, draw),
            step > 0 && timeControl("Time", filter, times.length * step, step, draw),
            overview.compared && section(`Against ${overview.compared}`, segments("compare", MODES, this.mode, mode => this.refresh({mode}))),
            paths.length > 0 && section("Paths", slider("paths", {max: Math.min(paths.length, MOST_TRAILS)}, this.nTrails, nTrails => {
                this.nTrails = nTrails;
                draw();
            }), h("span", "row small soft", Object.entries(OUTCOMES).filter(([name]) => paths.some(({outcome}) => outcome === name))
                .map(([, {label, colour}]) => h("span", {class: "swatch", style: `--hue: ${colour}`}, label))),
            outcomes.length === 0 && outcomeControl("Only paths that ended", filter, Object.keys(OUTCOMES), draw),
            !(step > 0) && timeControl("Paths from", filter, longest, 1, draw)),
            h("p", "small soft", `Drag to pan and scroll to zoom. Click an entity or a spot to add a note${paths.length > 0 ? ", or a path to watch it" : ""}.`));
        draw();
    }

    draw() {
        const {gathered: {maps, paths}, ground, gridName, filter, mode} = this;
        if (!ground || maps.length === 0) {
            this.map.layers = [];
            this.map.draw();
            return fill(this.footer, h("p", "soft", "This page holds no map of those cells; see About."));
        }
        const [{level}] = maps, compared = mapsIn(maps, gridName, mode), grid = gridOf(compared, gridName, filter);
        const scale = new Scale(mode === "change" ? "change" : "heat", grid?.values || []), trails = trailsOf(paths, filter, this.nTrails);
        const hasShares = mode === "all" && !narrows(filter, gridName), visited = hasShares ? byEntity(maps, "visited") : new Map();
        const pins = pinsOf(this.report.notebook, level, this.grounds);
        this.map.layers = [ground.floor, ...grid ? valueLayers(gridName, grid, scale, ground.walls, DOT_PIXELS) : [ground.walls],
            trailLayer(trails, () => this.hovered),
            entityLayer(level, ({name}) => visited.get(name) ?? NaN), spotlightLayer(level, this.focus, 16), pinLayer(pins)];
        this.listen(grid, trails, pins, hasShares);
        this.map.draw();

        const measure = measureNamed(gridName), title = measure?.meaning || grids.titles[gridName];
        fill(this.footer, h("div", "row", h("div", "grow", markerLegend(level)), grid && scale.legend(measure?.units ? `${title} (${measure.units})` : title)),
            h("p", "small soft", this.sourceOf(compared.length), visited.size > 0 && " Larger entities are visited more; hollow ones, never."));
        this.listEntities(level, visited);
        this.report.remember();
    }

    /** @param {number} nCompared */
    sourceOf(nCompared) {
        const {gathered: {maps, source}, mode} = this;
        if (mode === "all" || !this.gridName)
            return source;
        if (nCompared === 0)
            return `${overview.compared} has no such map of these cells, or has one of another size.`;
        return `${mode === "change" ? "The change from" : "In"} ${overview.compared}, over this result's level. ${source}` +
            (nCompared < maps.length ? ` Only the ${counted(nCompared, "cell")} that both results have count.` : "");
    }

    /** @type {(level: import("models/level/page/level.js").Level, visited: Map<string, number>) => void} */
    listEntities(level, visited) {
        const shareOf = (/** @type {{name: string}} */ {name}) => visited.get(name) ?? NaN;
        this.listing.hidden = !("visited" in this.gathered.maps[0].measures);
        if (visited.size === 0)
            return fill(this.listing, h("p", "small soft", "Visit shares are those of this result's whole runs, so they are not shown under a filter or in a comparison."));
        fill(this.listing, section("Least visited first", [...level.entities].sort((a, b) => shareOf(a) - shareOf(b)).slice(0, MOST_LISTED).map(entity => {
            const row = button(entity.name, () => {
                this.focus = {entities: [entity]};
                this.map.lookAt(entity, Math.max(this.map.zoom, 2));
                this.map.canvas.focus();
                this.draw();
            }, {class: "entity small"});
            row.append(h("span", "soft", percent(shareOf(entity))), meter(shareOf(entity)));
            return row;
        })));
    }

    /** @type {(grid: import("models/level/page/level.js").Grid | null, trails: Step[][], pins: import("models/level/page/report/pins.js").Pin[], hasShares: boolean) => void} */
    listen(grid, trails, pins, hasShares) {
        const {map, report, gathered: {maps}} = this, [{level}] = maps;
        const shares = ENTITY_LINES.map(([name]) => hasShares ? byEntity(maps, name) : new Map());
        /** @param {Point} at */
        const under = at => {
            const pin = map.pick(pins.map(({note, x, y, lift}) => ({note, x, y: y - lift / map.scale})), at);
            const entity = pin ? null : map.pick(level.entities, at);
            return {pin, entity, step: pin || entity ? null : map.pick(nearestSteps(trails, at), at)};
        };
        map.onHover = at => {
            const {pin, entity, step} = under(at), value = grid ? gridValue(grid, at) : NaN;
            this.hovered = step;
            map.draw();
            if (pin)
                return [pin.note.text, `${pin.note.category}, severity ${pin.note.severity}`];
            if (entity) {
                return [entity.name, words(entity.type), ...ENTITY_LINES.map(([, verb], i) => {
                    const share = shares[i].get(entity.name) ?? NaN;
                    return (share > 0 || (share === 0 && i < 2)) && `${verb} ${percent(share)}`;
                })];
            }
            if (step)
                return [`${clock(step.time)}, health ${step.health}`, `Run ${step.path.run}: ${OUTCOMES[step.path.outcome]?.label}`, report.excerpt.nameOf(step.path.cell)];
            return value ? [estimate(value, null, measureNamed(this.gridName)?.units), whereOn(level, at)] : null;
        };
        map.onClick = at => {
            const {pin, entity, step} = under(at), {x, y} = entity || at;
            if (step && has("replay", {cell: step.path.cell, run: step.path.run}))
                report.open("Replays", step.path);
            else if (step)
                toast(`This page holds the path of run ${step.path.run}, but not its replay. To watch any run, use: ${serveCommand}`);
            else if (pin || (x >= 0 && y >= 0 && x <= map.extent.x && y <= map.extent.y))
                editNote(report.notebook, pin?.note || {place: {x, y}, ground: groundOf(level), entity: entity && {name: entity.name, type: entity.type}});
        };
    }
}
