/* The dashboard: it asks for the farm's status each second, and hands that to its parts. */

import {JobList} from "dashboard/job_list.js";
import {JobPanel} from "dashboard/job_panel.js";
import {Throughput} from "dashboard/throughput.js";
import {WorkerList} from "dashboard/worker_list.js";
import {fill, h} from "shared/dom.js";
import {call, pageData} from "shared/server.js";
import {themeButton} from "shared/theme.js";
import {toast} from "shared/widgets.js";

const PAUSE_MILLISECONDS = 1000;

class Dashboard {
    constructor() {
        /** @type {import("dashboard/farm.js").Status} */
        this.status = {jobs: [], workers: []};
        this.heardAt = new Date();
        this.chosen = "";
        this.banner = h("p", {class: "lost", role: "alert", hidden: true});
        this.jobs = new JobList(id => this.choose(id));
        this.panel = new JobPanel(() => this.refresh());
        this.throughput = new Throughput();
        this.workers = new WorkerList();
        this.main = h("main", "farm", this.jobs.element, this.panel.element, this.throughput.element, this.workers.element);
        document.body.append(h("header", "top-bar", h("h1", "grow", pageData().title), themeButton()), this.banner, this.main);
    }

    /** @param {string} id */
    choose(id) {
        this.chosen = id;
        this.draw();
        if (this.panel.element.offsetLeft === this.jobs.element.offsetLeft)
            this.panel.element.scrollIntoView({behavior: "smooth"});
    }

    draw() {
        const {jobs, workers, history = []} = this.status;
        const job = jobs.find(({id}) => id === this.chosen) || jobs.find(({state}) => state === "running") || jobs.at(-1);
        this.chosen = job?.id ?? "";
        this.jobs.show(jobs, this.chosen);
        this.panel.show(job);
        this.throughput.show(history, workers);
        this.workers.show(workers);
    }

    async refresh() {
        const news = await call("status").then(response => response.json()).catch(error => ({lost: error.message}));
        this.banner.hidden = !news.lost;
        this.main.classList.toggle("stale", Boolean(news.lost));
        if (news.lost) {
            fill(this.banner, h("b", {}, "The coordinator is out of reach. "),
                `This is how things stood at ${this.heardAt.toLocaleTimeString()}; the page keeps trying. `, h("span", "small", news.lost));
            return;
        }
        [this.status, this.heardAt] = [news, new Date()];
        this.draw();
    }

    async watch() {
        for (;;) {
            if (!document.hidden)
                await this.refresh();
            await new Promise(resolve => {
                setTimeout(resolve, PAUSE_MILLISECONDS);
            });
        }
    }
}

addEventListener("unhandledrejection", event => toast(event.reason));
new Dashboard().watch();
