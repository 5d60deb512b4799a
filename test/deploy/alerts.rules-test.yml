# For `promtool test rules`: the alerts whose causes a healthy service cannot be made to show.
rule_files: [../../deploy/prometheus/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="stowage",instance="a"}', values: 0x90 }
      - { series: 'up{job="stowage",instance="b"}', values: 1x44 0x45 }
      - { series: 'stowage_http_request_duration_seconds_count{status="200"}', values: 0+90x90 }
      - { series: 'stowage_http_request_duration_seconds_count{status="503"}', values: 0x44 10+10x45 }
      - { series: 'stowage_job_runs_total{name="check-drains",result="failed"}', values: 0x44 1+1x45 }
      - { series: 'stowage_snapshot_timestamp_seconds{cluster="prod"}', values: 0+60x90 }
      - { series: 'stowage_drain_check_snapshot_timestamp_seconds{cluster="prod"}', values: 0+60x90 }
      - { series: 'stowage_watch_snapshot_timestamp_seconds{cluster="prod",watch="web"}', values: 0x90 }
    promql_expr_test:
      - expr: ALERTS{alertstate="firing"}
        eval_time: 40m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 80m
        exp_samples:
          - { labels: '{alertname="StowageDown"}', value: 1 }
          - { labels: '{alertname="StowageRequestsFailing"}', value: 1 }
          - { labels: '{alertname="StowageJobsFailing"}', value: 1 }
          - { labels: '{alertname="StowageJobsBehind"}', value: 1 }
