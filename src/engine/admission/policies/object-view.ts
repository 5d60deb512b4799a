import { canonicalQuantity } from '../../base/quantity.js';
import { PartialMap } from '../../cel/index.js';
import { defaultPullPolicy } from '../../model/template-diff.js';

type Fields = Readonly<Record<string, unknown>>;

const ALL = (): boolean => true;
const anyOf =
  (...keys: string[]) =>
  (key: string): boolean =>
    keys.includes(key);

const CONTAINER = anyOf('image', 'command', 'args', 'volumeMounts');
const PROBE = anyOf('timeoutSeconds', 'periodSeconds', 'successThreshold', 'failureThreshold');

/**
 * By the name of a mapping, the fields that it may have although the stored object does not: those that are secret,
 * and those that the API server or a controller fills in.
 */
const UNKNOWN_FIELDS: ReadonlyMap<string, (key: string) => boolean> = new Map([
  ['object', anyOf('status')],
  [
    'metadata',
    anyOf(
      ...['name', 'generateName', 'uid', 'resourceVersion', 'generation', 'creationTimestamp'],
      ...['annotations', 'ownerReferences', 'finalizers', 'managedFields'],
    ),
  ],
  [
    'spec',
    anyOf(
      ...['serviceAccountName', 'serviceAccount', 'imagePullSecrets', 'enableServiceLinks', 'hostname', 'subdomain'],
      ...['strategy', 'updateStrategy', 'revisionHistoryLimit', 'progressDeadlineSeconds', 'podManagementPolicy'],
      ...['persistentVolumeClaimRetentionPolicy', 'selector', 'parallelism', 'completions', 'completionMode'],
      ...['backoffLimit', 'suspend', 'manualSelector', 'podReplacementPolicy', 'concurrencyPolicy', 'volumeMode'],
      ...['successfulJobsHistoryLimit', 'failedJobsHistoryLimit', 'finalizers'],
    ),
  ],
  ...['containers', 'initContainers'].map((name) => [name, CONTAINER] as const),
  ...['livenessProbe', 'readinessProbe', 'startupProbe'].map((name) => [name, PROBE] as const),
  ...['annotations', 'exec', 'strategy', 'updateStrategy', 'rollingUpdate'].map((name) => [name, ALL] as const),
  ['httpGet', anyOf('httpHeaders', 'scheme', 'path')],
  ['env', anyOf('value')],
  ['windowsOptions', anyOf('gmsaCredentialSpec')],
]);

/** Go leaves these out when they are false or empty, so `has` does not see them. */
const OMITTED_WHEN_ZERO = new Set([
  'hostNetwork',
  'hostPID',
  'hostIPC',
  'hostPort',
  'readOnly',
  'stdin',
  'tty',
  'paused',
]);
const PLAIN_MAPS = new Set(['labels', 'annotations', 'nodeSelector', 'matchLabels', 'requests', 'limits', 'overhead']);
const QUANTITIES = new Set(['requests', 'limits', 'overhead']);

function defaultsOf(name: string, fields: Fields): Fields {
  if (name === 'ports') return { protocol: 'TCP' };
  if (name === 'containers' || name === 'initContainers') {
    const imagePullPolicy = defaultPullPolicy(fields.image);
    return {
      imagePullPolicy,
      resources: {},
      terminationMessagePath: '/dev/termination-log',
      terminationMessagePolicy: 'File',
    };
  }
  if (name !== 'spec' || !('containers' in fields)) return {};
  const schedulerName = 'default-scheduler';
  return {
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    schedulerName,
    securityContext: {},
    terminationGracePeriodSeconds: 30,
  };
}

function isOmitted(key: string, value: unknown): boolean {
  if (value === undefined || key === 'secretsDigest') return true;
  if (Array.isArray(value) || PLAIN_MAPS.has(key)) return Object.keys(value ?? {}).length === 0;
  return OMITTED_WHEN_ZERO.has(key) && !value;
}

function view(value: unknown, name: string, parent: string, addedLabels: readonly string[]): unknown {
  if (typeof value === 'number') return Number.isInteger(value) ? BigInt(value) : value;
  if (Array.isArray(value)) return value.map((item) => view(item, name, parent, addedLabels));
  if (typeof value === 'string') return QUANTITIES.has(parent) ? canonicalQuantity(value) : value;
  if (typeof value !== 'object' || value === null) return value;

  const given = Object.entries(value).filter(([key, field]) => PLAIN_MAPS.has(name) || !isOmitted(key, field));
  const fields = [...Object.entries(defaultsOf(name, value as Fields)), ...given];
  const entries = new Map(fields.map(([key, field]) => [key, view(field, key, name, addedLabels)]));
  // Of a volume's source, only what identifies its disk is kept.
  const mayHold = parent === 'volumes' && name !== 'emptyDir' ? ALL : UNKNOWN_FIELDS.get(name);
  if (name === 'labels' && addedLabels.length > 0) return new PartialMap(name, entries, anyOf(...addedLabels));
  return mayHold ? new PartialMap(name, entries, mayHold) : entries;
}

/** A stored object as a policy's expressions see it. `addedLabels` are keys that a webhook may yet set. */
export function objectView(object: object, addedLabels: readonly string[] = []): unknown {
  return view(object, 'object', '', addedLabels);
}
