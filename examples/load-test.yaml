# A load test for `footfall bots examples/load-test.yaml`. The keys are in docs/load-testing.md.
version: 1
ramp_up: 5
seconds: 20

groups:
  regulars: { players: 60 }
  explorers: { players: 15, behaviour: explore }
  travellers: { players: 10, behaviour: roam }
  away: { players: 5, behaviour: idle }
  on_a_train:
    players: 10
    predict: true
    latency: 100
    jitter: 20
    require: [input_to_snapshot_ms.p50 < 300]

require:
  - delivered_percent >= 99
  - server_tick_ms.p99 < 20
  - stuck == 0
