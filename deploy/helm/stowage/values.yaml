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
  env:
    STOWAGE_WORKERS: '2'
  resources:
    requests: { cpu: 500m, memory: 1Gi }
    limits: { memory: 4Gi }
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
