- name: old-search
  family: large
  task: root_number
  feature:
    kind: prefix
    primes: 16
  seed: 1
  training:
    epochs: 3
    batch: 64
    rate: 0.0008506649883181135
    schedule: cosine
    patience: 10
  large:
    set: high-10
    input_blocks: 0
    reducing_blocks: 3
    output_blocks: 4
    filters: 13
    kernel: 36
    pool: 1
    padding: true
    dropout: 0.2
