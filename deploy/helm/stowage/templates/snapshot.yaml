{{- if .Values.snapshot.enabled }}
{{- $name := include "stowage.name" . }}
{{- $component := list . "snapshot" }}
{{- $ownUrl := ternary (printf "http://%s.%s.svc:%v" $name .Release.Namespace .Values.server.service.port) "" .Values.server.enabled }}
{{- $url := .Values.snapshot.serverUrl | default $ownUrl | required "snapshot.serverUrl is required when server.enabled is false" }}
{{- $secret := .Values.snapshot.existingSecret | default .Values.server.existingSecret | required "snapshot.existingSecret is required" }}
apiVersion: batch/v1
kind: CronJob
metadata:
  name: {{ $name }}-snapshot
  namespace: {{ .Release.Namespace }}
  labels: {{- include "stowage.labels" $component | nindent 4 }}
spec:
  schedule: {{ quote .Values.snapshot.schedule }}
  concurrencyPolicy: Forbid
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      backoffLimit: 2
      activeDeadlineSeconds: {{ int .Values.snapshot.activeDeadlineSeconds }}
      template:
        metadata:
          labels: {{- include "stowage.labels" $component | nindent 12 }}
          annotations: {{ toJson .Values.snapshot.podAnnotations }}
        spec:
          {{- include "stowage.pod" (list . .Values.snapshot) | nindent 10 }}
          serviceAccountName: {{ include "stowage.serviceAccountName" . }}
          restartPolicy: Never
          containers:
            - name: snapshot
              {{- include "stowage.container" (list . .Values.snapshot) | nindent 14 }}
              args: [snapshot, --server, {{ quote $url }}, --cluster, {{ quote .Values.snapshot.cluster }}]
              env:
                - name: STOWAGE_TOKEN
                  valueFrom:
                    secretKeyRef: { name: {{ quote $secret }}, key: STOWAGE_TOKEN }
{{- end }}
