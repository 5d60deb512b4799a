{{- if .Values.server.enabled }}
{{- $name := include "stowage.name" . }}
{{- $component := list . "server" }}
{{- $secret := required "server.existingSecret is required" .Values.server.existingSecret }}
{{- $ca := .Values.server.databaseCa | default dict }}
{{- $hasCa := or $ca.existingSecret $ca.existingConfigMap }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "stowage.labels" $component | nindent 4 }}
spec:
  replicas: {{ .Values.server.replicas }}
  selector:
    matchLabels: {{- include "stowage.selectorLabels" $component | nindent 6 }}
  template:
    metadata:
      labels: {{- include "stowage.labels" $component | nindent 8 }}
      annotations: {{ toJson .Values.server.podAnnotations }}
    spec:
      {{- include "stowage.pod" (list . .Values.server) | nindent 6 }}
        {{- if $ca.existingSecret }}
        - { name: database-ca, secret: { secretName: {{ quote $ca.existingSecret }} } }
        {{- else if $ca.existingConfigMap }}
        - { name: database-ca, configMap: { name: {{ quote $ca.existingConfigMap }} } }
        {{- end }}
      automountServiceAccountToken: false
      # The pause below, then the 25 s that Stowage gives requests in flight.
      terminationGracePeriodSeconds: 35
      containers:
        - name: stowage
          {{- include "stowage.container" (list . .Values.server) | nindent 10 }}
            {{- if $hasCa }}
            - { name: database-ca, mountPath: /etc/stowage/database-ca, readOnly: true }
            {{- end }}
          args: [serve]
          env:
            {{- range $key := list "DATABASE_URL" "STOWAGE_TOKEN" }}
            - name: {{ $key }}
              valueFrom:
                secretKeyRef: { name: {{ quote $secret }}, key: {{ $key }} }
            {{- end }}
            {{- if $hasCa }}
            - name: PGSSLROOTCERT
              value: {{ printf "/etc/stowage/database-ca/%s" ($ca.key | default "ca.crt") | quote }}
            {{- end }}
            {{- if include "stowage.thinsNewClusters" . }}
            - name: STOWAGE_NEW_CLUSTER_RETENTION
              value: {{ toJson .Values.server.newClusters.retention | quote }}
            {{- end }}
            {{- if (.Values.server.oidc).issuer }}
            {{- include "stowage.oidcEnv" (list .Values.server.oidc $secret) | trim | nindent 12 }}
            {{- end }}
            {{- range $key, $value := .Values.server.env }}
            - name: {{ $key }}
              {{- /* Helm would print a large number as 1e+09. */}}
              value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
            {{- end }}
          ports:
            - { name: http, containerPort: 3000 }
          startupProbe:
            httpGet: { path: /livez, port: http }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /livez, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Traffic still arrives until every proxy has heard that the pod is going.
            preStop:
              sleep: { seconds: 5 }
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "stowage.labels" $component | nindent 4 }}
spec:
  type: {{ .Values.server.service.type }}
  selector: {{- include "stowage.selectorLabels" $component | nindent 4 }}
  ports:
    - { name: http, port: {{ .Values.server.service.port }}, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "stowage.labels" $component | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "stowage.selectorLabels" $component | nindent 6 }}
{{- end }}
