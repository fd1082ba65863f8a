# Every setting, with its default. Flags win over ROOTNUM_* variables
# (limits.batch_items is ROOTNUM_LIMITS_BATCH_ITEMS), which win over the file
# named by --config or ROOTNUM_CONFIG, which wins over this one.

# The model store. Empty is rootnum/models in the user's configuration directory.
store: ""
# The ONNX Runtime shared library. Empty is a copy beside the program, or in the user's cache.
onnxruntime: ""

addr: 127.0.0.1:8080
# Bearer tokens that /v1 and /metrics accept. With none, the server is for this
# machine alone: it listens only on loopback, and refuses other sites' pages.
tokens: []

log:
  level: info # debug, info, warn or error
  format: text # text or json

server:
  open: false # with no tokens, serve anyone who can reach addr, under any Host or Origin
  request_timeout: 60s # for one answer, or for each step of a streamed batch
  search_timeout: 10m # for the whole search of a family
  read_timeout: 30s # for the headers, and for each part of a body
  idle_timeout: 2m
  shutdown_timeout: 25s # how long requests may finish after SIGTERM
  reload_interval: 1s # how often the store is checked for promotions
  workers: 0 # requests of each weight that run at once; 0 is one for each core
  queue: 256 # requests of each weight that may wait; four times as many light ones
  queue_timeout: 10s

# The limits of one HTTP request. The command line has none of these.
limits:
  body_bytes: 16777216
  batch_items: 10000
  stream_bytes: 1073741824
  max_prime: 100000000 # the largest bound on p for a sum or a feature
  traces: 6000000 # a_p in one reply; past p = 10^8, fewer by (p / 10^8)^(1/4)
  fibres: 10000000 # values of t in one streamed batch
  twists: 10000000 # integers that the ranges of twists in one streamed batch may span
  search_pairs: 2000000000 # numerators times denominators in a search; fewer at an effort above the default
  search_top: 1000 # fibres that a search returns

# Work for one L-function, as multiples of the built-in budgets.
budget:
  factoring: 1
  analytic: 1 # the L-series, descent, the search for points and the explicit formula
