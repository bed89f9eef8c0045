# playfarm run factions.yaml --config simulators.yaml
model: wesnoth
runs: 10
max_failures: 2%
sweep: {first: [Loyalists, Undead, Drakes], second: [Loyalists, Undead, Drakes]}
