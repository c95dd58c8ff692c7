# For `promtool test rules`. The server `well` is busy and sound, and `ill` has every fault.
rule_files: [../../deploy/prometheus/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="footfall", instance="well"}', values: 1x20 }
      - { series: 'up{job="footfall", instance="ill"}', values: 0x20 }
      - { series: 'footfall_last_tick_age_seconds{job="footfall", instance="well"}', values: 0.03x20 }
      - { series: 'footfall_last_tick_age_seconds{job="footfall", instance="ill"}', values: 0+60x20 }
      - { series: 'footfall_refusing_rooms{job="footfall", instance="well"}', values: 0x20 }
      - { series: 'footfall_refusing_rooms{job="footfall", instance="ill"}', values: 1x20 }
      - { series: 'footfall_tick_duration_seconds_count{job="footfall", instance="well"}', values: 0+1800x20 }
      - { series: 'footfall_tick_duration_seconds_count{job="footfall", instance="ill"}', values: 0+1800x20 }
      - { series: 'footfall_tick_overruns_total{job="footfall", instance="well"}', values: 0+80x20 }
      - { series: 'footfall_tick_overruns_total{job="footfall", instance="ill"}', values: 0+100x20 }
      - { series: 'footfall_streams{job="footfall", instance="well"}', values: 50x20 }
      - { series: 'footfall_streams{job="footfall", instance="ill"}', values: 50x20 }
      - { series: 'footfall_snapshots_total{job="footfall", instance="well"}', values: 0+90000x20 }
      - { series: 'footfall_snapshots_total{job="footfall", instance="ill"}', values: 0+90000x20 }
      - { series: 'footfall_skipped_snapshots_total{job="footfall", instance="well"}', values: 0+8000x20 }
      - { series: 'footfall_skipped_snapshots_total{job="footfall", instance="ill"}', values: 0+10000x20 }
      - { series: 'footfall_failed_recordings_total{job="footfall", instance="well"}', values: 1x20 }
      - { series: 'footfall_failed_recordings_total{job="footfall", instance="ill"}', values: 0+1x20 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{instance="ill"}', value: 6 }]
