/** It fits on the demo cluster but for the case of one label, which a hint points out. */
export const EXAMPLE = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: recommendations
  namespace: shop
spec:
  replicas: 4
  selector:
    matchLabels: { app: recommendations }
  template:
    metadata:
      labels: { app: recommendations }
    spec:
      nodeSelector:
        pool: General
      containers:
        - name: app
          image: recommendations:1.8.0
          resources:
            requests:
              cpu: 750m
              memory: 1Gi
`;
