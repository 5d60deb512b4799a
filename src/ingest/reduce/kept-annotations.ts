import { SAMPLED_BY } from '../../engine/kubernetes/labels.js';

/**
 * The annotations that are stored. Any other may hold a secret, as kubectl's last-applied-configuration does. Keys are
 * listed one by one, because free-form settings often share a prefix with the ones that are needed.
 */
export const KEPT_ANNOTATIONS: ReadonlySet<string> = new Set([
  SAMPLED_BY,

  // Kubernetes: pods and controllers
  'batch.kubernetes.io/job-completion-index',
  'controller.kubernetes.io/pod-deletion-cost',
  'deployment.kubernetes.io/desired-replicas',
  'deployment.kubernetes.io/max-replicas',
  'deployment.kubernetes.io/revision',
  'deprecated.daemonset.template.generation',
  'kubectl.kubernetes.io/restartedAt',
  'kubernetes.io/config.mirror',
  'kubernetes.io/config.source',
  'kubernetes.io/limit-ranger',
  'resource.kubernetes.io/pod-claim-name',

  // Kubernetes: admission, by namespace
  'openshift.io/node-selector',
  'scheduler.alpha.kubernetes.io/defaultTolerations',
  'scheduler.alpha.kubernetes.io/node-selector',
  'scheduler.alpha.kubernetes.io/tolerationsWhitelist',

  // Kubernetes: volumes
  'pv.kubernetes.io/bind-completed',
  'pv.kubernetes.io/bound-by-controller',
  'pv.kubernetes.io/migrated-to',
  'pv.kubernetes.io/provisioned-by',
  'storage.alpha.kubernetes.io/migrated-plugins',
  'storageclass.beta.kubernetes.io/is-default-class',
  'storageclass.kubernetes.io/is-default-class',
  'volume.beta.kubernetes.io/storage-class',
  'volume.beta.kubernetes.io/storage-provisioner',
  'volume.kubernetes.io/selected-node',
  'volume.kubernetes.io/storage-provisioner',
  'volumes.kubernetes.io/controller-managed-attach-detach',

  // Autoscalers
  'autoscaling.keda.sh/paused',
  'autoscaling.keda.sh/paused-replicas',
  'cluster-autoscaler.kubernetes.io/enable-ds-eviction',
  'cluster-autoscaler.kubernetes.io/safe-to-evict',
  'cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes',
  'cluster-autoscaler.kubernetes.io/scale-down-disabled',
  'cluster.x-k8s.io/owner-kind',
  'cluster.x-k8s.io/owner-name',
  'karpenter.sh/do-not-consolidate',
  'karpenter.sh/do-not-disrupt',
  'karpenter.sh/do-not-evict',
  'karpenter.sh/nodepool-hash',
  'karpenter.sh/nodepool-hash-version',
  'vpaObservedContainers',
  'vpaUpdates',

  // Knative
  'autoscaling.knative.dev/initial-scale',
  'autoscaling.knative.dev/initialScale',
  'autoscaling.knative.dev/min-scale',
  'autoscaling.knative.dev/minScale',
  'queue.sidecar.serving.knative.dev/cpu-resource-request',
  'queue.sidecar.serving.knative.dev/memory-resource-request',

  // Helm and Argo CD
  'argocd.argoproj.io/hook',
  'argocd.argoproj.io/sync-wave',
  'helm.sh/hook',
  'helm.sh/hook-delete-policy',
  'helm.sh/hook-weight',
  'meta.helm.sh/release-name',
  'meta.helm.sh/release-namespace',

  // Sidecar injectors
  'appmesh.k8s.aws/sidecarInjectorWebhook',
  'config.alpha.linkerd.io/proxy-enable-native-sidecar',
  'config.linkerd.io/proxy-cpu-limit',
  'config.linkerd.io/proxy-cpu-request',
  'config.linkerd.io/proxy-memory-limit',
  'config.linkerd.io/proxy-memory-request',
  'consul.hashicorp.com/connect-inject',
  'dapr.io/enabled',
  'dapr.io/sidecar-cpu-limit',
  'dapr.io/sidecar-cpu-request',
  'dapr.io/sidecar-memory-limit',
  'dapr.io/sidecar-memory-request',
  'inject.istio.io/templates',
  'istio.io/rev',
  'kuma.io/sidecar-injection',
  'linkerd.io/inject',
  'sidecar.istio.io/inject',
  'sidecar.istio.io/nativeSidecar',
  'sidecar.istio.io/proxyCPU',
  'sidecar.istio.io/proxyCPULimit',
  'sidecar.istio.io/proxyMemory',
  'sidecar.istio.io/proxyMemoryLimit',
  'sidecar.jaegertracing.io/inject',
  'sidecar.opentelemetry.io/inject',
  'vault.hashicorp.com/agent-inject',
  'vault.hashicorp.com/agent-limits-cpu',
  'vault.hashicorp.com/agent-limits-mem',
  'vault.hashicorp.com/agent-pre-populate-only',
  'vault.hashicorp.com/agent-requests-cpu',
  'vault.hashicorp.com/agent-requests-mem',

  // Providers' networks and prices
  'eks.amazonaws.com/compute-type',
  'k8s.aliyun.com/max-available-ip',
  'k8s.amazonaws.com/eniConfig',
  'karpenter.k8s.tke/unit-price',
  'tke.cloud.tencent.com/networks',
  'tke.cloud.tencent.com/vpc-ip-claim-delete-policy',
]);
