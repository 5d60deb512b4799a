{{/* Short enough to take "-snapshot" within a CronJob's 52 characters. */}}
{{- define "stowage.name" -}}
{{- ternary .Release.Name (printf "%s-stowage" .Release.Name) (contains "stowage" .Release.Name) | trunc 43 | trimSuffix "-" -}}
{{- end }}

{{/* These two take (list $ component). */}}
{{- define "stowage.selectorLabels" -}}
app.kubernetes.io/name: stowage
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "stowage.labels" -}}
{{ include "stowage.selectorLabels" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "stowage.serviceAccountName" -}}
{{- if .Values.serviceAccount.create -}}
{{- .Values.serviceAccount.name | default (printf "%s-snapshot" (include "stowage.name" .)) -}}
{{- else -}}
{{- required "serviceAccount.name is required when serviceAccount.create is false" .Values.serviceAccount.name -}}
{{- end -}}
{{- end }}

{{/* Not empty if new clusters get a retention. An upgrade follows the running Deployment, and so starts no deleting. */}}
{{- define "stowage.thinsNewClusters" -}}
{{- $thin := dig "newClusters" "thin" false .Values.server | toString -}}
{{- if eq $thin "auto" -}}
{{- $running := lookup "apps/v1" "Deployment" .Release.Namespace (include "stowage.name" .) -}}
{{- if or .Release.IsInstall (contains "STOWAGE_NEW_CLUSTER_RETENTION" (toJson $running.spec)) }}yes{{ end -}}
{{- else if eq $thin "true" -}}
yes
{{- else if ne $thin "false" -}}
{{- fail "server.newClusters.thin must be auto, true or false" -}}
{{- end -}}
{{- end }}

{{/* What both pods share. Takes (list $ values), where the values are server's or snapshot's. */}}
{{- define "stowage.pod" -}}
# A Service named stowage would otherwise fill the environment with STOWAGE_ variables.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  seccompProfile: { type: RuntimeDefault }
imagePullSecrets: {{ toJson (first .).Values.image.pullSecrets }}
nodeSelector: {{ toJson (last .).nodeSelector }}
tolerations: {{ toJson (last .).tolerations }}
volumes:
  - name: tmp
    emptyDir: {}
{{- end }}

{{- define "stowage.container" -}}
{{- $image := (first .).Values.image -}}
image: "{{ required "image.repository is required" $image.repository }}:{{ $image.tag | default (first .).Chart.AppVersion }}"
imagePullPolicy: {{ $image.pullPolicy }}
resources: {{ toJson (last .).resources }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
volumeMounts:
  - { name: tmp, mountPath: /tmp }
{{- end }}
