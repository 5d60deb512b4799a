# Every replica exports the same figures about a cluster, so each rule takes one value across replicas.
groups:
  - name: stowage-clusters
    rules:
      - alert: StowageSnapshotStale
        expr: min by (cluster) (stowage_snapshot_age_seconds) > 3600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The latest snapshot of {{ $labels.cluster }} is {{ $value | humanizeDuration }} old.
          description: Every answer about it is as old. Check the job that uploads its snapshots.

      - alert: StowageCapacityLow
        expr: max by (cluster, resource) (stowage_capacity_requested / stowage_capacity_allocatable) > 0.9
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.cluster }} has {{ $value | humanizePercentage }} of its {{ $labels.resource }} requested.'
          description: Ask for capacity by pool to see where, and for scale-up to see what to add.

      - alert: StowagePoolLowOnPodIps
        expr: max by (cluster, pool) (stowage_pool_requested{resource="pod-ips"} / stowage_pool_allocatable) > 0.9
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The pool "{{ $labels.pool }}" of {{ $labels.cluster }} uses {{ $value | humanizePercentage }} of its pod IPs.
          description: The scheduler does not count addresses, so pods may be bound there and never start. Ask for pod-limits.

      - alert: StowageNoHeadroom
        expr: min by (cluster, watch, namespace, kind, workload) (stowage_headroom_replicas) < 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: No further replica of {{ $labels.namespace }}/{{ $labels.workload }} would start in {{ $labels.cluster }}.
          description: The watch {{ $labels.watch }} says what has run out.

      - alert: StowageAutoscalerMaximumDoesNotFit
        expr: max by (cluster, watch, namespace, kind, workload) (stowage_headroom_autoscaler_shortfall_replicas) > 0
        for: 1h
        labels: { severity: info }
        annotations:
          summary: '{{ $labels.namespace }}/{{ $labels.workload }} in {{ $labels.cluster }} has room for {{ $value }} replicas fewer than its autoscaler may ask for.'
          description: Add nodes, or lower maxReplicas. Nodes that a cluster autoscaler would add are not counted.

      - alert: StowageNodesUndrainable
        expr: max by (cluster, outcome) (stowage_undrainable_nodes) > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: A drain would end as {{ $labels.outcome }} on {{ $value }} nodes of {{ $labels.cluster }}.
          description: An upgrade would stop at them. Ask for drainability, with ignoreDaemonSets and deleteEmptyDirData, to see why.

      - alert: StowageErrorFindings
        expr: max by (cluster) (stowage_findings{severity="ERROR"}) > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.cluster }} has {{ $value }} findings that fail now, or will at the next eviction or rollout.'
          description: '"stowage audit --cluster {{ $labels.cluster }}" lists them, with their fixes.'

      - alert: StowageWatchSaysNo
        expr: min by (cluster, watch, question) (stowage_watch_passed) == 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.question }} that {{ $labels.watch }} watches in {{ $labels.cluster }} would not succeed.
          description: '"stowage watch show {{ $labels.watch }} --cluster {{ $labels.cluster }}" gives the reasons.'

      - alert: StowageWatchFailing
        expr: max by (cluster, watch) (stowage_watch_failed) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The watch {{ $labels.watch }} of {{ $labels.cluster }} has no answer.
          description: It has no verdict or headroom figure, and so no alert. Read the watch for the error.

  - name: stowage-service
    rules:
      - alert: StowageDown
        expr: max by (job) (up{job="stowage"}) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No replica of Stowage can be scraped.
          description: Check the service, its database and the scraper's token. Its other alerts are silent meanwhile.

      - alert: StowageRequestsFailing
        expr: >-
          sum(rate(stowage_http_request_duration_seconds_count{status=~"5.."}[5m]))
          / sum(rate(stowage_http_request_duration_seconds_count[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Stowage fails {{ $value | humanizePercentage }} of its requests.
          description: Its log names the cause. A full queue and a missed deadline both count.

      - alert: StowageJobsFailing
        expr: sum by (name) (increase(stowage_job_runs_total{result="failed"}[30m])) > 2
        labels: { severity: warning }
        annotations:
          summary: The job {{ $labels.name }} keeps failing.
          description: Look for "a job failed" in the log.

      - alert: StowageJobsBehind
        expr: >-
          max by (cluster) (stowage_snapshot_timestamp_seconds)
          > min by (cluster) (stowage_watch_snapshot_timestamp_seconds or stowage_drain_check_snapshot_timestamp_seconds) + 1800
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The watches or drain figures of {{ $labels.cluster }} come from an old snapshot.
          description: Jobs fail, or take longer than snapshots are apart. Each replica runs one at a time.
