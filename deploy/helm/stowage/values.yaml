image:
  # Required. Build the Dockerfile and push the image to a registry of your own.
  repository: ''
  # The chart's appVersion by default.
  tag: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

server:
  # Turn this off in a cluster that only sends snapshots to a server elsewhere.
  enabled: true
  # Required. A Secret with the keys DATABASE_URL and STOWAGE_TOKEN.
  existingSecret: ''
  replicas: 2
  # More settings, by the name of their environment variable.
  # Keep the memory limit above what the workers' heaps allow together; see docs/deploying.md.
  env:
    STOWAGE_WORKERS: '2'
    STOWAGE_UPLOAD_WORKERS: '1'
    STOWAGE_WORKER_HEAP_BYTES: '1342177280'
  resources:
    requests: { cpu: 500m, memory: 1Gi }
    limits: { memory: 6Gi }
  newClusters:
    # Whether a cluster starts with the retention below. `auto` is yes for a new install, and as before on an upgrade.
    thin: auto
    # All snapshots for a day, one an hour for a week, one a day for 90 days, then one a week.
    retention:
      thinning:
        - { olderThanSeconds: 86400, onePerSeconds: 3600 }
        - { olderThanSeconds: 604800, onePerSeconds: 86400 }
        - { olderThanSeconds: 7776000, onePerSeconds: 604800 }
  # The CA that signed PostgreSQL's certificate, from a Secret or a ConfigMap.
  databaseCa:
    existingSecret: ''
    existingConfigMap: ''
    key: ca.crt
  # Single sign-on, which an issuer turns on; see docs/sign-on.md.
  # A client's secret goes into existingSecret, under the key STOWAGE_OIDC_CLIENT_SECRET.
  oidc:
    issuer: ''
    clientId: ''
    # Such as { group: developers, role: UPLOAD, clusters: [staging] }. With no clusters, it holds on all.
    grants: []
    # Left empty, these have the server's defaults.
    groupsClaim: ''
    scopes: ''
    audience: ''
    sessionSeconds: ''
  # For the Prometheus Operator. It scrapes each replica by itself.
  serviceMonitor:
    enabled: false
    # Those by which your Prometheus selects monitors.
    labels: {}
    interval: 60s
    # A Secret whose key STOWAGE_TOKEN may read; server.existingSecret by default.
    existingSecret: ''
  service:
    type: ClusterIP
    port: 80
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

snapshot:
  enabled: true
  # The name under which this cluster's snapshots are stored.
  cluster: in-cluster
  schedule: '*/15 * * * *'
  # This release's server by default.
  serverUrl: ''
  # A Secret whose key STOWAGE_TOKEN may upload; server.existingSecret by default.
  existingSecret: ''
  # A run that takes longer is ended, so that it cannot hold up the next.
  activeDeadlineSeconds: 840
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

serviceAccount:
  # The snapshot job's account. The server needs no access to Kubernetes, and gets no token.
  create: true
  name: ''

rbac:
  # Lets that account list the kinds in snapshot-rules.yaml.
  create: true
