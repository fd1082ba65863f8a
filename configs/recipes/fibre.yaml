# The learned score of a family's search. Its rows are the best fibres of the searches in
# trainer/dataset/finalists, labelled by rootnum's descent and points.
- name: fibre-rank
  architecture: fibre
  task: rank
  feature: {kind: fibre, bound: 65536}
  fibre: {top: 300, layers: 3, units: 32}
  seed: 1
  training: {epochs: 400, batch: 64, rate: 0.004, schedule: cosine, weight_decay: 0.05}
