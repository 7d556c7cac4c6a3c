# Page on "critical" only. None of these fires because nobody plays or uses the app.
groups:
  - name: touchline
    rules:
      - record: touchline:quota_used:ratio
        expr: touchline_calls / on (counter, period) group_left touchline:quota

      - alert: TouchlineQuotaNearlyUsed
        expr: touchline:quota_used:ratio >= 0.8 < 1
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.counter }} has used {{ $value | humanizePercentage }} of its quota for the {{ $labels.period }}."

      - alert: TouchlineQuotaUsed
        expr: touchline:quota_used:ratio >= 1
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.counter }} has used up its quota for the {{ $labels.period }}."

      # A job writes its tallies every minute, with input or without. The checkpoint's age is known
      # only where a run's own --metrics is scraped too.
      - alert: TouchlineJobStalled
        expr: max without (stream) (touchline_heartbeat_age_seconds) > 300 or touchline_checkpoint_age_seconds > 300
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The live job has stopped, or is held up by a broker or a store.

      # While this fires, the other alerts are blind.
      - alert: TouchlineUnreadable
        expr: up{job="touchline"} == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is down, refuses the token, or cannot read its results."

      # The stream appEvents counts only events of no known type, so those are a share of all the app's.
      - record: touchline:records_read:increase15m
        expr: |
          sum without (outcome) (increase(touchline_records_total{outcome="read", stream!="appEvents"}[15m]))
          or label_replace(
            sum without (outcome, stream) (increase(touchline_records_total{outcome="read", stream!="frames"}[15m])),
            "stream", "appEvents", "", "")

      # The least number keeps a few bad records in a quiet hour from being a large share.
      - alert: TouchlineRejectionsRising
        expr: |
          (increase(touchline_records_total{outcome="rejected"}[15m]) >= 100)
            / ignoring (outcome) touchline:records_read:increase15m > 0.02
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of {{ $labels.stream }} are rejected; the Health view says why."

      # Only while the tag sends and its field is in use, so not from a locker or a charger at night.
      - alert: TouchlineTagDying
        expr: |
          touchline_tag_battery_percent <= 15
          and touchline_tag_silence_seconds < 300
          and ignoring (tag) max_over_time(touchline_tags_moving[5m]) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "Tag {{ $labels.tag }} on field {{ $labels.field }} has {{ $value }}% of its battery left."

      - alert: TouchlineLabelsLeftOut
        expr: touchline_labels_left_out > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} values of the label {{ $labels.label }} are past its limit, and have no metrics or alerts."
