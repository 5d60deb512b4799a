{{/* The server's variables for single sign-on. Takes server.oidc and the Secret's name. */}}
{{- define "stowage.oidcEnv" -}}
{{- $oidc := first . }}
{{- $_ := required "server.oidc.clientId is required with an issuer" $oidc.clientId }}
{{- if not $oidc.grants }}{{ fail "server.oidc.grants is required with an issuer" }}{{ end }}
{{- range $key := list "issuer" "clientId" "grants" "groupsClaim" "scopes" "audience" "sessionSeconds" }}
{{- with get $oidc $key }}
- name: STOWAGE_OIDC_{{ snakecase $key | upper }}
  value: {{ ternary . (toJson .) (kindIs "string" .) | quote }}
{{- end }}
{{- end }}
- name: STOWAGE_OIDC_CLIENT_SECRET
  valueFrom:
    secretKeyRef: { name: {{ last . | quote }}, key: STOWAGE_OIDC_CLIENT_SECRET, optional: true }
{{- end }}
