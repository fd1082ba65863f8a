# The network that chooses between the bounds on an elliptic curve's rank. Its labels are
# rootnum's own: descent, points and the L-series.
- name: interval-rank
  architecture: interval
  task: rank
  feature: {kind: interval}
  seed: 1
  interval: {curves: 60000, layers: 2, units: 32, sure_at: 0.99, abstain_below: 0.8}
  training: {epochs: 10, batch: 256, rate: 0.004, schedule: cosine, weight_decay: 0.1}
