# playfarm run komi.yaml --config simulators.yaml
model: gnugo
runs: 20
sweep:
  size: [5, 7]
  komi: [0.5, 6.5, 12.5]
