# Does it fit on the demo cluster?
#   curl --data-binary @examples/deployment.yaml http://127.0.0.1:3000/v1/clusters/demo/fit
apiVersion: apps/v1
kind: Deployment
metadata:
  name: recommendations
  namespace: shop
spec:
  replicas: 4
  selector:
    matchLabels:
      app: recommendations
  template:
    metadata:
      labels:
        app: recommendations
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: pool
                    operator: In
                    values: [general]
      containers:
        - name: recommendations
          image: registry.example.com/shop/recommendations:1.8.0
          resources:
            requests:
              cpu: 750m
              memory: 1Gi
