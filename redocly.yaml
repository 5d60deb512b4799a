extends: [recommended]
telemetry: 'off'
rules:
  # Each operation describes its errors once, as the `default` response.
  operation-4xx-response: 'off'
