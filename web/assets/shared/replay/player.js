/* Plays a Viewer: a map, a clock with play, pause, speed and scrubbing, and a panel that narrates. */

import {fill, h, isTyping} from "shared/dom.js";
import {clock} from "shared/format.js";
import {MapView} from "shared/map/view.js";
import {storyUntil} from "shared/replay/recording.js";
import {button, section, select, slider} from "shared/widgets.js";

const SPEEDS = ["0.25", "0.5", "1", "2", "4", "8", "16"];
const MAX_MARKS = 300;

/** @type {Record<string, string>} */
const MARKS = {damage: "bad", heal: "good", death: "ink"};

/** The caller places `stage` and `panel`. */
export class Player {
    constructor() {
        /** @type {import("shared/replay/recording.js").Viewer | null} */
        this.viewer = null;
        this.time = 0;
        this.speed = 1;
        this.frame = 0;
        this.map = new MapView("Replay");
        this.map.layers = [pen => this.viewer?.draw(pen, this.time)];
        this.map.onClick = at => {
            this.viewer?.click?.(this.map, at, this.time);
            this.refresh();
        };

        this.toggle = button("Play", () => this.setPlaying(!this.frame), {class: "primary", name: "play"});
        this.scrubber = slider("time", {max: 1, step: "any"}, 0, time => this.seek(time));
        this.scrubber.className = "grow";
        this.marks = h("div");
        this.readout = h("output", "small soft");
        this.stage = h("div", "stage", this.map.element, h("div", "card row transport", this.toggle,
            h("div", "track grow", this.marks, this.scrubber), this.readout,
            select("speed", SPEEDS.map(speed => [speed, `${speed}\u00d7`]), "1", speed => {
                this.speed = Number(speed);
            })));
        this.controls = h("div", {onclick: () => this.refresh()});
        this.narration = h("div", "stack narration");
        this.panel = h("div", "stack", this.controls, this.narration);
        addEventListener("keydown", event => this.key(event));
    }

    /** @param {import("shared/replay/recording.js").Viewer} viewer */
    load(viewer) {
        this.viewer = viewer;
        this.setPlaying(false);
        this.map.element.hidden = viewer.extent === null;
        this.map.setExtent(viewer.extent?.x ?? 1, viewer.extent?.y ?? 1);
        this.scrubber.max = String(viewer.duration);
        this.time = 0;
        this.refresh();
    }

    /** Shows what a click may have changed. */
    refresh() {
        if (!this.viewer)
            return;
        const {duration} = this.viewer;
        const marked = this.viewer.events().filter(event => MARKS[event.kind]);
        const shown = [marked, marked.filter(event => event.kind === "death")].find(events => events.length <= MAX_MARKS) || [];
        fill(this.marks, shown.map(({time, kind}) =>
            h("i", {style: `left: calc(7px + (100% - 16px) * ${time / duration}); background: var(--${MARKS[kind]})`})));
        fill(this.controls, this.viewer.controls?.());
        this.seek(this.time);
    }

    /** @param {number} time */
    seek(time) {
        if (!this.viewer)
            return;
        this.time = Math.min(Math.max(time, 0), this.viewer.duration);
        this.scrubber.valueAsNumber = this.time;
        const when = this.viewer.clock || clock;
        this.readout.value = `${when(this.time)} / ${when(this.viewer.duration)}`;
        fill(this.narration, this.viewer.describe(this.time), section("Story", storyUntil(this.viewer.events(), this.time, when)));
        this.map.draw();
    }

    /** @param {boolean} isPlaying */
    setPlaying(isPlaying) {
        cancelAnimationFrame(this.frame);
        this.frame = 0;
        this.toggle.textContent = isPlaying ? "Pause" : "Play";
        if (!isPlaying || !this.viewer)
            return;
        const {duration} = this.viewer;
        let before = performance.now();
        const advance = () => {
            const now = performance.now();
            this.seek(this.time + this.speed * (now - before) / 1000);
            before = now;
            this.frame = requestAnimationFrame(advance);
            if (this.time >= duration || !this.stage.offsetParent)
                this.setPlaying(false);
        };
        this.time = this.time < duration ? this.time : 0;
        this.frame = requestAnimationFrame(advance);
    }

    /** @param {KeyboardEvent} event */
    key(event) {
        if (!this.stage.offsetParent || (isTyping(event) && event.target !== this.scrubber && !this.stage.closest("dialog")))
            return;
        if (event.key === "k" || (event.key === " " && !(event.target instanceof HTMLButtonElement)))
            this.setPlaying(!this.frame);
        else if (event.key === "," || event.key === ".")
            this.seek(this.time + (event.key === "." ? 1 : -1));
        else
            return;
        event.preventDefault();
    }
}
