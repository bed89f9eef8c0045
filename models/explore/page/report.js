/* What explore adds to the report. */

import {exploreViewer} from "models/explore/page/viewer.js";
import {addLevelTab, replayOnLevel} from "models/level/page/report/tab.js";
import {extensions} from "report/extensions.js";

addLevelTab({passed_map: "Passed through", seen_map: "Seen", difficulty_map: "Difficulty met", hero_death_map: "Fallen heroes"},
    {"lethal-combat": "death_map", "hazard-attrition": "damage_map", "scarce-healing": "damage_map", "hidden-goal": "seen_map"});
replayOnLevel(exploreViewer);
extensions.playsSeveral = true;
