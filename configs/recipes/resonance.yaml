# Networks on the resonance statistic. Root numbers are labelled exactly. Ranks are
# labelled by rootnum's analytic rank up to N = 10^10, and by its descent and points from
# there to 10^20. The embedded interval-rank labels the training curves that stay open.
- name: resonance-root
  task: root_number
  feature: {kind: resonance}
  resonance: {curves: 20000, layers: 2, units: 32, sure_at: 0.999, abstain_below: 0.75}
  training: {epochs: 8, weight_decay: 0.01}

- name: resonance-rank{,-signed}
  task: rank
  feature: {kind: resonance, sums: true, extend: true}
  resonance: {curves: 45000, layers: 3, units: 64, sure_at: 0.999, abstain_below: 0.5}
  training: {epochs: 4, weight_decay: 0.05}

- {name: resonance-rank-signed, feature: {root_number: true}}

- name: "*"
  architecture: resonance
  seed: 1
  training: {batch: 256, rate: 0.004, schedule: cosine}
