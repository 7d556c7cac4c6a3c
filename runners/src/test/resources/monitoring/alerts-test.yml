# For "promtool test rules".
rule_files:
  - ../../../../../distribution/src/main/share/prometheus/alerts.yml
  - ../../../../../distribution/src/main/share/prometheus/quotas.yml
group_eval_order: [touchline-quotas, touchline]

tests:
  - name: a quota warns at 80%, pages at 100%, and is free again in the next month
    interval: 1m
    input_series:
      - series: touchline_calls{instance="a", counter="example", period="month"}
        values: 799999 800000 999999 1000000 0
      - series: touchline_calls{instance="a", counter="example", period="day"}
        values: 100x4
      - series: touchline_calls{instance="a", counter="unlimited", period="month"}
        values: 9000000x4
    alert_rule_test:
      - { eval_time: 0m, alertname: TouchlineQuotaNearlyUsed }
      - eval_time: 1m
        alertname: TouchlineQuotaNearlyUsed
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, counter: example, period: month }
            exp_annotations: { summary: example has used 80% of its quota for the month. }
      - { eval_time: 2m, alertname: TouchlineQuotaUsed }
      - { eval_time: 3m, alertname: TouchlineQuotaNearlyUsed }
      - eval_time: 3m
        alertname: TouchlineQuotaUsed
        exp_alerts:
          - exp_labels: { severity: critical, instance: a, counter: example, period: month }
            exp_annotations: { summary: example has used up its quota for the month. }
      - { eval_time: 4m, alertname: TouchlineQuotaUsed }

  - name: a stalled job pages once for all its streams, and a restart of four minutes does not
    interval: 1m
    input_series:
      - series: touchline_heartbeat_age_seconds{instance="stalled", stream="frames"}
        values: 30+60x10
      - series: touchline_heartbeat_age_seconds{instance="stalled", stream="calls"}
        values: 30+60x10
      - series: touchline_heartbeat_age_seconds{instance="restarted", stream="frames"}
        values: 70+60x4 10x5
      - series: touchline_checkpoint_age_seconds{instance="local"}
        values: 30+60x10
    alert_rule_test:
      - { eval_time: 4m, alertname: TouchlineJobStalled }
      - eval_time: 7m
        alertname: TouchlineJobStalled
        exp_alerts:
          - exp_labels: { severity: critical, instance: stalled }
            exp_annotations: &stalled { summary: "The live job has stopped, or is held up by a broker or a store." }
          - exp_labels: { severity: critical, instance: local }
            exp_annotations: *stalled

  - name: rejections warn when their share rises, and not at a restart with no state
    interval: 1m
    input_series:
      - series: touchline_records_total{instance="a", stream="frames", outcome="read"}
        values: 0+10000x60
      - series: touchline_records_total{instance="a", stream="frames", outcome="rejected"}
        values: 0+100x20 3000+1000x39
      - series: touchline_records_total{instance="a", stream="views", outcome="read"}
        values: 900000+10000x9 0+10000x50
      - series: touchline_records_total{instance="a", stream="views", outcome="rejected"}
        values: 90000+10x9 0+10x50
    alert_rule_test:
      - { eval_time: 20m, alertname: TouchlineRejectionsRising }
      - eval_time: 40m
        alertname: TouchlineRejectionsRising
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, stream: frames }
            exp_annotations: { summary: 10% of frames are rejected; the Health view says why. }

  - name: events of no known type are a share of all the app's events
    interval: 1m
    input_series:
      - series: touchline_records_total{stream="views", outcome="read"}
        values: 0+9000x40
      - series: touchline_records_total{stream="appEvents", outcome="read"}
        values: &unknown 0+20x20 1400+1000x19
      - series: touchline_records_total{stream="appEvents", outcome="rejected"}
        values: *unknown
    alert_rule_test:
      - { eval_time: 20m, alertname: TouchlineRejectionsRising }
      - eval_time: 40m
        alertname: TouchlineRejectionsRising
        exp_alerts:
          - exp_labels: { severity: warning, stream: appEvents }
            exp_annotations: { summary: 10% of appEvents are rejected; the Health view says why. }

  - name: a tag is dying if it is low and sends while its field is in use
    interval: 1m
    input_series:
      - { series: 'touchline_tags_moving{field="1"}', values: 9 0 0 11 }
      - { series: 'touchline_tag_battery_percent{field="1", tag="7"}', values: 16 15 14 14 }
      - { series: 'touchline_tag_silence_seconds{field="1", tag="7"}', values: 2x3 }
      - { series: 'touchline_tag_battery_percent{field="1", tag="8"}', values: 16x3 }
      - { series: 'touchline_tag_silence_seconds{field="1", tag="8"}', values: 2x3 }
      - { series: 'touchline_tag_battery_percent{field="1", tag="off"}', values: 3x3 }
      - { series: 'touchline_tag_silence_seconds{field="1", tag="off"}', values: 900+60x3 }
    alert_rule_test:
      - { eval_time: 1m, alertname: TouchlineTagDying }
      - eval_time: 2m
        alertname: TouchlineTagDying
        exp_alerts:
          - exp_labels: { severity: warning, field: "1", tag: "7" }
            exp_annotations: { summary: Tag 7 on field 1 has 14% of its battery left. }

  - name: what the alerts cannot see is itself an alert
    interval: 1m
    input_series:
      - { series: 'up{job="touchline", instance="a"}', values: 0x15 }
      - { series: 'up{job="other", instance="b"}', values: 0x15 }
      - { series: 'touchline_labels_left_out{label="counter"}', values: 3x15 }
      - { series: 'touchline_labels_left_out{label="tag"}', values: 0x15 }
    alert_rule_test:
      - eval_time: 5m
        alertname: TouchlineUnreadable
        exp_alerts:
          - exp_labels: { severity: critical, job: touchline, instance: a }
            exp_annotations: { summary: "a is down, refuses the token, or cannot read its results." }
      - eval_time: 15m
        alertname: TouchlineLabelsLeftOut
        exp_alerts:
          - exp_labels: { severity: warning, label: counter }
            exp_annotations: { summary: "3 values of the label counter are past its limit, and have no metrics or alerts." }

  - name: a quiet night raises nothing, with a low tag in a locker and a few bad records
    interval: 1m
    input_series:
      - { series: 'up{job="touchline"}', values: 1x480 }
      - { series: 'touchline_heartbeat_age_seconds{stream="frames"}', values: 64x480 }
      - { series: 'touchline_data_age_seconds{stream="frames"}', values: 3600+60x480 }
      - { series: 'touchline_lag_seconds{stream="frames"}', values: 3600+60x480 }
      - { series: 'touchline_records_total{stream="frames", outcome="read"}', values: 5000x480 }
      - { series: 'touchline_records_total{stream="frames", outcome="rejected"}', values: 700x480 }
      - { series: 'touchline_records_total{stream="views", outcome="read"}', values: 0+2x480 }
      - { series: 'touchline_records_total{stream="views", outcome="rejected"}', values: 0+2x480 }
      - { series: 'touchline_tags_moving{field="1"}', values: 0x480 }
      - { series: 'touchline_tag_battery_percent{field="1", tag="7"}', values: 4x480 }
      - { series: 'touchline_tag_silence_seconds{field="1", tag="7"}', values: 2x480 }
      - { series: 'touchline_tag_battery_percent{field="1", tag="8"}', values: 4x480 }
      - { series: 'touchline_tag_silence_seconds{field="1", tag="8"}', values: 3600+60x480 }
    promql_expr_test:
      - { expr: "count_over_time(ALERTS[8h])", eval_time: 8h }
