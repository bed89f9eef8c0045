/* What the arena adds to the report. */

import {arenaViewer} from "models/arena/page/viewer.js";
import {addLevelTab, replayOnLevel} from "models/level/page/report/tab.js";

addLevelTab({kill_map: "Where killers stood", threat_map: "Threat"},
    {"camping-spot": "kill_map", "dominant-weapon": "kill_map", "unfair-spawn": "death_map"});
replayOnLevel(arenaViewer);
