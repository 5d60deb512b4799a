apiVersion: v2
name: stowage
description: Placement planning for Kubernetes, and a CronJob that feeds it snapshots
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.30.0-0'
