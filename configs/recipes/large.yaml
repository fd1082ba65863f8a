# The paper's large networks (section 4.2), one for each of its datasets. `rootnum
# train` fits the network given here. `rootnum search` and `rootnum reproduce large`
# look for a better one, by the paper's protocol.
- name: large-medium-{8,9,10}
  feature: {kind: prefix, primes: 1229}
  large: {search: {padding: false, pool: 4}}

- name: large-high-{10,11,12,13,14,15}
  feature: {kind: prefix}
  large: {search: {padding: true}}

- name: large-window-{10,11,12,13,14,15}
  feature: {kind: window}
  large: {search: {padding: true}}

- name: "*"
  architecture: large
  task: root_number
  seed: 1
  training: {epochs: 30, batch: 64, rate: 0.01, schedule: cosine, patience: 10}
  large:
    reducing_blocks: 3
    output_blocks: 1
    filters: 8
    kernel: 32
    pool: 8
    padding: true
    dropout: 0.1
    search: {trials: 128, random: 32, parallel: 4, grace: 3}

- {name: large-medium-*, large: {pool: 4, output_blocks: 0}}
- {name: large-medium-8, large: {set: medium-8}}
- {name: large-medium-9, large: {set: medium-9}}
- {name: large-medium-10, large: {set: medium-10}}
- {name: "large-{high,window}-10", large: {set: high-10}, feature: {primes: 1457}}
- {name: "large-{high,window}-11", large: {set: high-11}, feature: {primes: 1821}}
- {name: "large-{high,window}-12", large: {set: high-12}, feature: {primes: 2227}}
- {name: "large-{high,window}-13", large: {set: high-13}, feature: {primes: 2707}}
- {name: "large-{high,window}-14", large: {set: high-14}, feature: {primes: 3512}}
- {name: "large-{high,window}-15", large: {set: high-15}, feature: {primes: 4137}}
