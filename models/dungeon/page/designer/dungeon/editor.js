/* The dungeon editor: the room or the world in the middle, tools to the left, advice to the right. */

import {roomKeys, roomMap, toolPalette} from "models/dungeon/page/designer/dungeon/room.js";
import {look, startScoring, state} from "models/dungeon/page/designer/dungeon/state.js";
import {statistics, verdict} from "models/dungeon/page/designer/dungeon/statistics.js";
import {elitePanel, keptPanel, refreshOffers, reshuffle, suggestionPanel, targetControls} from "models/dungeon/page/designer/dungeon/suggestions.js";
import {damageByRoom, minimap, step, worldMap, worldTools} from "models/dungeon/page/designer/dungeon/world.js";
import {layerControls} from "models/dungeon/page/designer/playtest/layer.js";
import {playtestPanel} from "models/dungeon/page/designer/playtest/panel.js";
import {announce, on} from "models/dungeon/page/designer/store.js";
import {h} from "shared/dom.js";
import {button, checkbox, segments} from "shared/widgets.js";

/** The world view has only the playtest. */
function advice() {
    const panels = {suggestions: suggestionPanel(), elites: elitePanel(), kept: keptPanel(), playtest: playtestPanel(damageByRoom)};
    const targets = targetControls();
    let chosen = "suggestions";
    const picker = segments("panel", [["suggestions", "Suggestions"], ["elites", "Elites"], ["kept", "Kept"], ["playtest", "Playtest"]], chosen, name => {
        chosen = name;
        announce("view");
    });
    on(["view", "document"], () => {
        const shown = state.showsWorld ? "playtest" : chosen;
        for (const [name, panel] of Object.entries(panels))
            panel.hidden = name !== shown;
        picker.hidden = state.showsWorld;
        targets.hidden = shown !== "suggestions" && shown !== "elites";
        refreshOffers();
    });
    return h("aside", "card stack wide", picker, targets, Object.values(panels));
}

/** @returns {import("models/dungeon/page/designer/main.js").Editor} */
export function dungeonEditor() {
    startScoring();
    const room = roomMap(), world = worldMap(), roomSide = h("div", "stack", minimap(), toolPalette()), worldSide = worldTools();
    const tabs = [false, true].map(showsWorld => button(showsWorld ? "World" : "Room", () => look({showsWorld, draft: null}), {role: "tab"}));
    const patterns = checkbox("Patterns", state.showsPatterns, showsPatterns => look({showsPatterns}));
    on(["view"], () => {
        const [shown, other] = state.showsWorld ? [world, room] : [room, world];
        other.element.replaceWith(shown.element);
        roomSide.hidden = state.showsWorld;
        worldSide.hidden = !state.showsWorld;
        tabs.forEach((tab, index) => tab.setAttribute("aria-selected", String(index === Number(state.showsWorld))));
    });
    const element = h("main", "workspace", h("aside", "card stack", roomSide, worldSide, statistics()),
        h("div", "stage", h("div", "row", patterns, layerControls()), room.element, verdict()), advice());
    announce("view");
    return {
        element,
        tabs: h("nav", {class: "tabs", role: "tablist"}, tabs),
        picture: () => (state.showsWorld ? world : room).picture(),
        keys: {...roomKeys, "w": () => look({showsWorld: !state.showsWorld, draft: null}), "p": () => patterns.click(), "n": reshuffle,
            "Alt+arrowleft": () => step(-1, 0), "Alt+arrowright": () => step(1, 0), "Alt+arrowup": () => step(0, -1), "Alt+arrowdown": () => step(0, 1)},
    };
}
