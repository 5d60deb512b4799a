// Whether a custom resource that no adapter knows may make pods.
import { type Fields, isFields, isList, valueAt } from './values.js';

/** `QUIET` makes no pods, `PODS` looks as if it does, and of `UNCLEAR` nothing shows either way. */
export type Outlook = 'QUIET' | 'UNCLEAR' | 'PODS';

/** Groups whose objects configure or describe something, even where they quote a pod spec or count replicas. */
const QUIET_GROUP = new RegExp(
  `(^|\\.)(${[
    'kyverno.io',
    'gatekeeper.sh',
    'cert-manager.io',
    'external-secrets.io',
    'networking.istio.io',
    'security.istio.io',
    'telemetry.istio.io',
    'linkerd.io',
    'cilium.io',
    'projectcalico.org',
    'traefik.io',
    'autoscaling.k8s.io',
    'karpenter.sh',
    'karpenter.k8s.aws',
    'kueue.x-k8s.io',
    'snapshot.storage.k8s.io',
    'services.k8s.aws',
    'cnrm.cloud.google.com',
    'crossplane.io',
    'upbound.io',
  ]
    .join('|')
    .replaceAll('.', '\\.')})$`,
);
const endingIn = (...lists: readonly string[]): RegExp => new RegExp(`(${lists.join(' ').replaceAll(' ', '|')})$`);

/** Definitions that something else runs, and kinds whose replicas are not pods. */
const QUIET_KIND = endingIn(
  'AnalysisTemplate WorkflowTemplate TriggerTemplate ^Task ^ClusterTask ^Pipeline Instrumentation',
  'KafkaTopic KafkaUser KafkaConnector KafkaRebalance ServiceMonitor PodMonitor PrometheusRule',
);
/** These hold only where nothing inside speaks of pods: OpenShift's DeploymentConfig has a template. */
const SETTING = endingIn(
  'Policy Rule Probe Scrape Monitor Config Configuration Route Secret Store Binding Class Grant Role User',
  'Dashboard Datasource Authentication Project Repository Backup',
);
const RUNNER = endingIn(
  'Cluster Deployment StatefulSet DaemonSet Job Workflow Run HelmRelease HelmChart Application ApplicationSet',
  'Collector Agent Beat Ruler Bridge VirtualMachine InferenceService',
);

const COUNTS = new Set([
  'replicas',
  'replicaCount',
  'minReplicas',
  'instances',
  'numberOfInstances',
  'size',
  'members',
  'count',
]);
const POD_FIELDS = new Set(['podTemplate', 'podSpec', 'image', 'tolerations', 'affinity']);

function speaksOfPods(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(
    ([key, inner]: [string, unknown]) =>
      (key === 'containers' && isList(inner) && inner.some(isFields)) ||
      (key === 'resources' && isFields(valueAt(inner, 'requests') ?? valueAt(inner, 'limits'))) ||
      (COUNTS.has(key) && Number.isInteger(inner)) ||
      (POD_FIELDS.has(key) && inner !== null) ||
      speaksOfPods(inner),
  );
}

export function outlookOf(group: string, kind: string, { metadata, status, ...body }: Fields): Outlook {
  if (QUIET_GROUP.test(group) || QUIET_KIND.test(kind)) return 'QUIET';
  if (RUNNER.test(kind) || speaksOfPods(body)) return 'PODS';
  return SETTING.test(kind) ? 'QUIET' : 'UNCLEAR';
}

/** All that is stored of a resource whose pods cannot be foreseen. It reads as such even once an adapter exists. */
export const POD_MARK = { containers: [{}] } as const;

export function isPodMark(spec: unknown): boolean {
  return JSON.stringify(spec) === JSON.stringify(POD_MARK);
}
