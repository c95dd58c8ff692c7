groups:
  - name: footfall
    rules:
      - alert: FootfallDown
        expr: up == 0 and on (job, instance) (up{job="footfall"} or max_over_time(footfall_rooms[1h]))
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: FootfallTickHung
        expr: footfall_last_tick_age_seconds > 5
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: "A room on {{ $labels.instance }} has stopped ticking. Restart the server."

      - alert: FootfallRefusingJoins
        expr: max_over_time(footfall_refusing_rooms[1m]) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is overloaded, and turns players away. Add servers, or make rooms smaller."

      - alert: FootfallTicksOverrun
        expr: rate(footfall_tick_overruns_total[5m]) / rate(footfall_tick_duration_seconds_count[5m]) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Over 5% of ticks on {{ $labels.instance }} end late. See which stage has grown."

      - alert: FootfallSnapshotsSkipped
        expr: rate(footfall_skipped_snapshots_total[5m]) > 0.1 * rate(footfall_snapshots_total[5m]) and footfall_streams >= 10
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Many clients of {{ $labels.instance }} are behind. Check its network."

      - alert: FootfallRecordingFailed
        expr: increase(footfall_failed_recordings_total[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "A recording on {{ $labels.instance }} has stopped. Check its disk."
