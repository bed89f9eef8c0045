# For minefield.gd:
#   playfarm run minefield.yaml --config simulators.yaml
model: minefield
runs: 1000
sweep:
  danger: [0.01, 0.02, 0.05]
  stagger: [0.5, 2]
