/* The user's notes: those that the storage holds, with the changes that are on their way to it. */

import {changed} from "report/notes/note.js";
import {storage} from "report/notes/storage.js";
import {toast} from "shared/widgets.js";

/** @typedef {import("report/notes/note.js").Note} Note */
/** @typedef {import("report/notes/note.js").Change} Change */

const MOST_NOTES = 5000, RETRY_MILLISECONDS = 1000;

/** Sends a "change" event after each change. */
export class Notebook extends EventTarget {
    constructor() {
        super();
        /** @type {Note[]} */
        this.kept = [];
        /** @type {Change[]} */
        this.pending = storage.draft.read();
        /** @type {Note[]} */
        this.notes = [];
        /** Why the storage cannot be used just now. */
        this.problem = "";
        this.queue = Promise.resolve();
        this.retry = 0;
        this.synchronise();
        storage.watch(() => this.synchronise());
        addEventListener("focus", () => this.synchronise());
        addEventListener("beforeunload", event => this.pending.length === 0 || event.preventDefault());
    }

    /** @param {Note} note */
    isKept({id}) {
        return !this.pending.some(({note}) => note.id === id);
    }

    publish(notes = changed(this.kept, this.pending)) {
        this.notes = notes;
        storage.draft.write(this.pending);
        this.dispatchEvent(new Event("change"));
    }

    /** Stores what is pending, and takes up what others have stored. Calls take turns. */
    synchronise() {
        clearTimeout(this.retry);
        this.queue = this.queue.then(async () => {
            const changes = this.pending, kept = await storage.update(changes);
            const isNews = changes.length > 0 || this.problem || JSON.stringify(kept) !== JSON.stringify(this.kept);
            [this.kept, this.pending, this.problem] = [kept, this.pending.slice(changes.length), ""];
            if (isNews)
                this.publish();
        }).catch(error => {
            if (error.status === 0 && this.pending.length === 0)
                return;
            const problem = this.pending.length > 0 ? `Not kept yet in ${storage.place}: ${error.message} \u201cSave notes\u201d writes them to a file.`
                : `The notes in ${storage.place} cannot be read: ${error.message}`;
            clearTimeout(this.retry);
            this.retry = this.pending.length > 0 ? setTimeout(() => this.synchronise(), RETRY_MILLISECONDS) : 0;
            if (problem === this.problem)
                return;
            this.problem = problem;
            toast(new Error(problem));
            this.publish();
        });
    }

    /** @param {Change[]} changes */
    make(changes) {
        const notes = changed(this.notes, changes);
        if (notes.length > MOST_NOTES)
            throw new Error(`a report takes at most ${MOST_NOTES} notes`);
        this.pending = [...this.pending, ...changes];
        this.publish(notes);
        this.synchronise();
    }

    /** @type {(notes: Note[]) => {added: number, updated: number}} */
    merge(notes) {
        const before = new Map(this.notes.map(note => [note.id, JSON.stringify(note)]));
        this.make(notes.map(note => ({note})));
        const added = this.notes.length - before.size;
        return {added, updated: this.notes.filter(note => before.get(note.id) !== JSON.stringify(note)).length - added};
    }
}
