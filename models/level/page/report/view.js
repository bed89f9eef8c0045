/* The Level tab: where players go, get hurt and die, with filters, paths, entities and pins. */

import {gridValue, groundLayers} from "models/level/page/level.js";
import {entityLayer, markerLegend} from "models/level/page/markers.js";
import {valueLayers} from "models/level/page/report/dots.js";
import {byEntity, canTrace, gridOf, gridOfPaths, grids, gridSuiting, isSameGround, NO_FILTER} from "models/level/page/report/map_cells.js";
import {groundOf, pinLayer, pinsOf} from "models/level/page/report/pins.js";
import {spotlightLayer, thumbnail} from "models/level/page/report/spotlight.js";
import {OUTCOMES, trailLayer, trailsOf} from "models/level/page/report/trails.js";
import {labelOf, spread} from "report/excerpt.js";
import {editNote} from "report/notes/editor.js";
import {held, isServed, load, measureNamed, overview} from "report/parts.js";
import {Scale} from "shared/colours.js";
import {fill, h} from "shared/dom.js";
import {clock, counted, estimate, heading, percent, words} from "shared/format.js";
import {MapView} from "shared/map/view.js";
import {button, field, meter, section, select, slider} from "shared/widgets.js";

/** @typedef {import("shared/map/view.js").Point} Point */
/** @typedef {import("models/level/page/report/trails.js").Step} Step */

const MOST_CELLS = 30, MOST_WALKED = 6, MOST_TRAILS = 40, MOST_LISTED = 200, DOT_PIXELS = 26;

const ENTITY_LINES = [["visited", "visited by"], ["seen", "seen by"], ["entity_kills", "kills"]];

export class LevelView {
    /** @param {import("report/main.js").Report} report */
    constructor(report) {
        this.report = report;
        const {excerpt} = report;
        /** The cells whose maps are to be had. */
        this.cells = isServed ? [] : held("map").map(({cell}) => cell).sort((a, b) => a - b);
        /** The index chosen along each axis, or -1 for all. */
        this.chosen = excerpt.axes.map(() => -1);
        this.gridName = "heat";
        this.filter = {...NO_FILTER};
        this.nTrails = 0;
        /** @type {import("report/main.js").Focus} */
        this.focus = {};

        /** @type {import("models/level/page/report/map_cells.js").CellMap[]} */
        this.maps = [];
        /** @type {import("models/level/page/report/map_cells.js").Path[]} */
        this.paths = [];
        this.source = "";
        /** @type {ReturnType<typeof groundLayers> | null} */
        this.ground = null;
        /** @type {Step | null} */
        this.hovered = null;

        this.map = new MapView("The level");
        this.controls = h("aside", "card stack");
        this.footer = h("div", "stack tight caption");
        this.listing = h("aside", "card stack");
        this.element = h("div", "workspace", this.controls, h("div", "stage", this.map.element, this.footer), this.listing);
        /** @type {import("report/extensions.js").MapTab} */
        this.mapTab = {name: "Level", thumbnail, picture: () => this.map.picture(),
            groundOf: cell => load("map", {cell}).then(map => map && groundOf(map.level)),
            entities: () => this.show().then(() => this.maps[0]?.level.entities || [])};
        report.notebook.addEventListener("change", () => this.draw());
        addEventListener("themechange", () => this.draw());
    }

    /** @param {import("report/main.js").Focus} [focus] */
    async show(focus) {
        if (focus) {
            this.focus = focus;
            this.filter = {...NO_FILTER};
            this.gridName = focus.kind ? gridSuiting(focus.kind) : this.gridName;
            this.chosen = focus.cell === undefined ? this.chosen : this.report.excerpt.indicesOf(focus.cell);
            this.map.fit();
        }
        if (focus || !this.ground)
            await this.gather();
        if (typeof focus?.ground === "number" && !(this.maps[0] && groundOf(this.maps[0].level) === focus.ground))
            await this.seekGround(focus.ground);
    }

    /** @param {number} ground of another of the result's levels, to turn to */
    async seekGround(ground) {
        const {excerpt} = this.report;
        for (const cell of isServed ? spread(excerpt.playedCells(this.chosen.map(() => -1)), MOST_CELLS) : this.cells) {
            const map = await load("map", {cell});
            if (map && groundOf(map.level) === ground) {
                this.chosen = excerpt.indicesOf(cell);
                return this.gather();
            }
        }
    }

    /** Loads the cells that match the choice, and keeps those that share the first one's ground. */
    async gather() {
        const {excerpt} = this.report, chosen = this.chosen = [...this.chosen];
        const matching = isServed ? excerpt.playedCells(chosen)
            : this.cells.filter(cell => excerpt.indicesOf(cell).every((index, a) => chosen[a] < 0 || chosen[a] === index));
        const cells = spread(matching, MOST_CELLS);
        const maps = (await Promise.all(cells.map(cell => load("map", {cell})))).flatMap(map => map || []);
        const alike = cells.filter((_, i) => isSameGround(maps[i], maps[0]));
        const walks = await Promise.all(spread(alike, isServed ? MOST_WALKED : MOST_CELLS).map(cell => load("paths", {cell})));
        if (chosen !== this.chosen)
            return;
        this.maps = maps.filter(map => isSameGround(map, maps[0]));
        this.paths = walks.flatMap(walk => walk?.paths || []);
        this.source = this.sourceOf(alike, alike.length < cells.length);
        if (maps.length > 0) {
            const [{level}] = maps;
            this.ground = groundLayers(level);
            this.map.setExtent(level.columns * level.tileSize, level.rows * level.tileSize);
        }
        this.layOutControls();
        this.draw();
    }

    /** @type {(cells: number[], mapsDiffer: boolean) => string} */
    sourceOf(cells, mapsDiffer) {
        const {excerpt} = this.report, wanted = this.chosen.reduce((count, index, a) => count * (index < 0 ? excerpt.lengths[a] : 1), 1);
        if (cells.length === 1)
            return overview.nCells === 1 ? "Per run." : `Per run, for ${excerpt.nameOf(cells[0])}.`;
        const share = cells.length < wanted ? `${cells.length} of the` : "all";
        return `Per run, averaged over ${share} ${counted(wanted, "cell")}${mapsDiffer ? "; others have another map" : ""}.`;
    }

    layOutControls() {
        const {excerpt} = this.report, stored = overview.measures.filter(({kind}) => kind === "grid").map(({name}) => name);
        const layers = [...new Set([...stored, ...this.paths.length > 0 ? Object.keys(grids.titles).filter(canTrace) : []])];
        const hasOutcomes = this.paths.length > 0 || measureNamed("heat")?.dimensions.some(({name}) => name === "outcome");
        /** @type {<Value>(change: (value: Value) => unknown) => (value: Value) => void} */
        const redrawing = change => value => {
            change(value);
            this.draw();
        };
        fill(this.controls,
            field("Show", select("layer", [...layers.map(name => [name, grids.titles[name] || words(name)]), ["", "The level alone"]],
                this.gridName, redrawing(gridName => Object.assign(this, {gridName})))),
            excerpt.axes.map(({columns: [{name, values}]}, a) => values.length > 1 && field(heading(name),
                select(name, [["-1", "All"], ...this.indicesAlong(a).map(index => [String(index), labelOf(values[index])])],
                    String(this.chosen[a]), index => {
                        this.chosen[a] = Number(index);
                        this.gather();
                    }))),
            hasOutcomes && field("Outcome", select("outcome", [["all", "All"], ...Object.entries(OUTCOMES).map(([name, {label}]) => [name, label])],
                this.filter.outcome, redrawing(outcome => Object.assign(this.filter, {outcome})))),
            this.timeControls(),
            this.paths.length > 0 && field("Paths", slider("paths", {max: Math.min(this.paths.length, MOST_TRAILS)}, this.nTrails,
                redrawing(nTrails => Object.assign(this, {nTrails}))),
            h("span", "row", Object.values(OUTCOMES).map(({label, colour}) => h("span", {class: "swatch", style: `--hue: ${colour}`}, label)))),
            h("p", "small soft", `Drag to pan and scroll to zoom. Click an entity or a spot to add a note${this.paths.length > 0 ? ", or a path to watch it" : ""}.`));
    }

    /** @param {number} a */
    indicesAlong(a) {
        const {excerpt} = this.report;
        const indices = isServed ? [...spread([...excerpt.positions[a].keys()], 2000), this.chosen[a]] : this.cells.map(cell => excerpt.indicesOf(cell)[a]);
        return [...new Set(indices)].filter(index => index >= 0).sort((first, second) => first - second);
    }

    timeControls() {
        const slices = measureNamed("heat")?.dimensions.find(({name}) => name === "time_slice")?.values.map(Number) || [];
        const step = slices[1] - slices[0] || 1, {filter} = this;
        const max = slices.length > 1 ? slices.length * step : Math.ceil(Math.max(0, ...this.paths.map(({points}) => points[points.length - 4] || 0)));
        const text = () => `Time: ${clock(filter.from).slice(0, -2)} to ${filter.until < max ? clock(filter.until).slice(0, -2) : "the end"}`;
        const caption = h("span", {}, text());
        const ends = ["from", "until"].map((end, isLast) => slider(end, {max, step}, isLast ? Math.min(filter.until, max) : filter.from, time => {
            ends[1 - isLast].valueAsNumber = (isLast ? Math.min : Math.max)(ends[1 - isLast].valueAsNumber, time + (isLast ? -step : step));
            [filter.from, filter.until] = ends.map(({valueAsNumber}, i) => i && valueAsNumber >= max ? Infinity : valueAsNumber);
            caption.textContent = text();
            this.draw();
        }));
        return max > 0 && h("div", "field", caption, ends);
    }

    draw() {
        const {maps, ground, gridName, filter} = this;
        if (!ground || maps.length === 0) {
            this.map.layers = [];
            this.map.draw();
            return fill(this.footer, h("p", "soft", "This page holds no map of those cells; see About."));
        }
        const [{level}] = maps, stored = gridOf(maps, gridName, filter), grid = stored || gridOfPaths(maps[0], this.paths, gridName, filter);
        const scale = new Scale("heat", grid?.values || []), trails = trailsOf(this.paths, filter, this.nTrails);
        const visited = byEntity(maps, "visited"), pins = pinsOf(this.report.notebook, level);
        this.map.layers = [ground.floor, ...grid ? valueLayers(gridName, grid, scale, ground.walls, DOT_PIXELS) : [ground.walls],
            trailLayer(trails, () => this.hovered),
            entityLayer(level, ({name}) => visited.get(name) ?? NaN), spotlightLayer(level, this.focus, 16), pinLayer(pins)];
        this.listen(grid, trails.flat(), pins);
        this.map.draw();

        const measure = measureNamed(gridName), title = measure?.meaning || grids.titles[gridName];
        const source = stored || !gridName ? this.source
            : grid ? `Per run, from ${counted(this.paths.length, "replayed run")}: the result itself is not split this way.`
                : "This layer cannot be split by outcome or time.";
        fill(this.footer, h("div", "row", h("div", "grow", markerLegend(level)), grid && scale.legend(measure?.units ? `${title} (${measure.units})` : title)),
            h("p", "small soft", source, visited.size > 0 && " Larger entities are visited more; hollow ones, never."));
        this.listEntities(level, visited);
    }

    /** @type {(level: import("models/level/page/level.js").Level, visited: Map<string, number>) => void} */
    listEntities(level, visited) {
        const shareOf = (/** @type {{name: string}} */ {name}) => visited.get(name) ?? NaN;
        this.listing.hidden = visited.size === 0;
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

    /** @type {(grid: import("models/level/page/level.js").Grid | null, steps: Step[], pins: import("models/level/page/report/pins.js").Pin[]) => void} */
    listen(grid, steps, pins) {
        const {map, report} = this, [{level}] = this.maps;
        const shares = ENTITY_LINES.map(([name]) => byEntity(this.maps, name));
        /** @param {Point} at */
        const under = at => {
            const pin = map.pick(pins.map(({note, x, y, lift}) => ({note, x, y: y - lift / map.scale})), at);
            const entity = pin ? null : map.pick(level.entities, at);
            return {pin, entity, step: pin || entity ? null : map.pick(steps, at)};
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
            return value > 0 ? [estimate(value, null, measureNamed(this.gridName)?.units), `at ${Math.round(at.x)}, ${Math.round(at.y)} m`] : null;
        };
        map.onClick = at => {
            const {pin, entity, step} = under(at), {x, y} = entity || at;
            if (step && report.views.has("Replays"))
                report.open("Replays", step.path);
            else if (pin || (x >= 0 && y >= 0 && x <= map.extent.x && y <= map.extent.y))
                editNote(report.notebook, pin?.note || {place: {x, y}, ground: groundOf(level), entity: entity && {name: entity.name, type: entity.type}});
        };
    }
}
