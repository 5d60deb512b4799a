{{- $monitor := .Values.server.serviceMonitor | default dict }}
{{- if and .Values.server.enabled $monitor.enabled }}
{{- $component := list . "server" }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "stowage.name" . }}
  namespace: {{ .Release.Namespace }}
  labels: {{ merge (include "stowage.labels" $component | fromYaml) ($monitor.labels | default dict) | toJson }}
spec:
  # The alerts expect job="stowage", whatever the release is called.
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{- include "stowage.selectorLabels" $component | nindent 6 }}
  endpoints:
    - port: http
      interval: {{ $monitor.interval | default "60s" }}
      # `cluster` and `namespace` name what is measured, not where Stowage runs.
      honorLabels: true
      authorization:
        credentials:
          name: {{ $monitor.existingSecret | default .Values.server.existingSecret | quote }}
          key: STOWAGE_TOKEN
{{- end }}
