{{- if .Values.snapshot.enabled }}
{{- $labels := include "stowage.labels" (list . "snapshot") }}
{{- /* Cluster-wide names carry the namespace, so that releases of one name do not collide. */}}
{{- $role := printf "%s-%s-snapshot" .Release.Namespace (include "stowage.name" .) }}
{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "stowage.serviceAccountName" . }}
  namespace: {{ .Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
{{- end }}
{{- if .Values.rbac.create }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $role }}
  labels: {{- $labels | nindent 4 }}
rules: {{- .Files.Get "snapshot-rules.yaml" | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $role }}
  labels: {{- $labels | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $role }} }
subjects:
  - kind: ServiceAccount
    name: {{ include "stowage.serviceAccountName" . }}
    namespace: {{ .Release.Namespace }}
{{- end }}
{{- end }}
