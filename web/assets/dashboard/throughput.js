/* The farm's runs a second and its threads, since the coordinator started. */

import {rateText} from "dashboard/farm.js";
import {fill, h} from "shared/dom.js";
import {brief, counted} from "shared/format.js";
import {Surface, font} from "shared/surface.js";
import {themed} from "shared/theme.js";

/** @typedef {import("dashboard/farm.js").Sample} Sample */

const LABEL_HEIGHT = 18;

/** @type {(context: CanvasRenderingContext2D, width: number, height: number, samples: Sample[], key: "runs_per_second" | "threads", colour: string) => void} */
function paint(context, width, height, samples, key, colour) {
    const first = samples[0]?.time ?? 0, last = samples.at(-1)?.time ?? 0, floor = height - LABEL_HEIGHT;
    const most = Math.max(...samples.map(sample => sample[key]), 0);
    context.fillStyle = themed("line");
    context.fillRect(0, floor, width, 1);
    if (last === first)
        return;
    context.beginPath();
    for (const sample of samples)
        context.lineTo(width * (sample.time - first) / (last - first), floor - (floor - LABEL_HEIGHT) * (sample[key] / most || 0));
    context.strokeStyle = context.fillStyle = themed(colour);
    context.lineWidth = 1.5;
    context.stroke();
    context.lineTo(width, floor);
    context.lineTo(0, floor);
    context.globalAlpha = 0.15;
    context.fill();
    context.globalAlpha = 1;

    const timeOf = (/** @type {number} */ time) => new Date(1000 * time)[last - first > 86400 ? "toLocaleString" : "toLocaleTimeString"]();
    context.font = font(11.5);
    context.fillStyle = themed("soft");
    context.fillText(`at most ${brief(most)}`, 0, 11);
    context.fillText(timeOf(first), 0, height - 3);
    context.textAlign = "right";
    context.fillText(timeOf(last), width, height - 3);
}

export class Throughput {
    constructor() {
        /** @type {Sample[]} */
        this.samples = [];
        this.rate = h("b");
        this.size = h("b");
        this.surfaces = [
            new Surface("Runs a second over time", (context, width, height) => paint(context, width, height, this.samples, "runs_per_second", "accent")),
            new Surface("Threads over time", (context, width, height) => paint(context, width, height, this.samples, "threads", "good")),
        ];
        this.element = h("section", {class: "card stack tight", id: "throughput"}, h("h3", {}, "Throughput"),
            h("div", "graphs", [this.rate, this.size].map((title, i) => h("div", "stack tight", title, this.surfaces[i].canvas))));
    }

    /** @param {Sample[]} samples @param {import("dashboard/farm.js").Worker[]} workers */
    show(samples, workers) {
        this.samples = samples;
        fill(this.rate, `${rateText(workers.reduce((sum, worker) => sum + worker.runs_per_second, 0))} runs a second`);
        fill(this.size, `${counted(workers.reduce((sum, {threads}) => sum + threads, 0), "thread")} in ${counted(workers.length, "worker")}`);
        this.surfaces.forEach(surface => surface.draw());
    }
}
