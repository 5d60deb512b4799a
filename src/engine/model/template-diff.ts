import type { PodTemplate } from '../kubernetes/index.js';
import { parseQuantity } from '../base/quantity.js';

type Fields = Readonly<Record<string, unknown>>;

const PROBE = {
  initialDelaySeconds: 0,
  timeoutSeconds: 1,
  periodSeconds: 10,
  successThreshold: 1,
  failureThreshold: 3,
};

/** What an absent field stands for, by the field that holds it: the API server's default, or else Go's zero value. */
const DEFAULTS: Readonly<Record<string, (fields: Fields) => Fields>> = {
  template: () => ({ metadata: {} }),
  metadata: () => ({ labels: {}, annotations: {} }),
  spec: (spec) => ({
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    terminationGracePeriodSeconds: 30,
    securityContext: {},
    nodeSelector: {},
    overhead: {},
    hostNetwork: false,
    hostPID: false,
    hostIPC: false,
    serviceAccountName: spec.serviceAccount,
    volumeMode: 'Filesystem',
  }),
  containers: containerDefaults,
  initContainers: containerDefaults,
  resources: () => ({ requests: {}, limits: {} }),
  ports: () => ({ protocol: 'TCP', hostPort: 0 }),
  livenessProbe: () => PROBE,
  readinessProbe: () => PROBE,
  startupProbe: () => PROBE,
  httpGet: () => ({ path: '/', scheme: 'HTTP' }),
  fieldRef: () => ({ apiVersion: 'v1' }),
  resourceFieldRef: () => ({ divisor: '0' }),
  fileKeyRef: () => ({ optional: false }),
  labelSelector: () => ({ matchLabels: {} }),
  namespaceSelector: () => ({ matchLabels: {} }),
  volumeClaimTemplate: () => ({ metadata: {} }),
  azureDisk: () => ({ fsType: 'ext4' }),
  scaleIO: () => ({ fsType: 'xfs' }),
  rbd: () => ({ pool: 'rbd' }),
  image: ({ reference }) => ({ pullPolicy: defaultPullPolicy(reference) }),
};

/** Labels that controllers add, the deprecated copy of `serviceAccountName`, and Stowage's notes beside a digest. */
const IGNORED = new Set([
  'pod-template-hash',
  'rollouts-pod-template-hash',
  'controller-uid',
  'job-name',
  'batch.kubernetes.io/controller-uid',
  'batch.kubernetes.io/job-name',
  'serviceAccount',
  'secretParts',
  'appliedAnnotations',
]);
/** `kubectl apply` leaves these on the live template, so a manifest without them changes nothing. */
const ADDED_BY_OTHERS = new Set(['kubectl.kubernetes.io/restartedAt']);
const QUANTITY_HOLDERS = new Set(['requests', 'limits', 'overhead']);
const QUANTITY_FIELDS = new Set(['sizeLimit', 'divisor']);

/** Stands for whatever is behind a template's own digest. */
export const TEMPLATE_SECRETS = '{metadata.annotations,spec.volumes}';

/** The paths, from the template's root, at which applying `next` would change `live`. None means no rollout. */
export function changedFields(live: PodTemplate, next: PodTemplate): string[] {
  return differences(live, next, 'template', '').sort();
}

function differences(live: unknown, next: unknown, name: string, path: string): string[] {
  if (live === next) return [];
  if (Array.isArray(live) || Array.isArray(next)) {
    const [before, after] = [elementsOf(live), elementsOf(next)];
    if (before.length !== after.length) return [path];
    return before.flatMap((element, index) => differences(element, after[index], name, `${path}[${index}]`));
  }
  if (!isFields(live) || !isFields(next)) return [path];

  const [before, after] = [withDefaults(live, name), withDefaults(next, name)];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) => {
    const [was, will] = [before.get(key), after.get(key)];
    if (was === will || IGNORED.has(key) || (will === undefined && ADDED_BY_OTHERS.has(key))) return [];
    // The digest covers these too, and a snapshot from before they were kept lacks them.
    if (key === 'autoscalerFlags') return [];
    if (key === 'secretsDigest') return path === '' ? TEMPLATE_SECRETS : `${path}.{env,command,args,probes,hooks}`;
    if ((QUANTITY_HOLDERS.has(name) || QUANTITY_FIELDS.has(key)) && isSameQuantity(was, will)) return [];
    return differences(was, will, key, pathTo(path, key));
  });
}

function withDefaults(fields: Fields, name: string): Map<string, unknown> {
  const defaults = Object.hasOwn(DEFAULTS, name) ? DEFAULTS[name]?.(fields) : undefined;
  return new Map(Object.entries({ readOnly: false, ...defaults, ...fields }));
}

function containerDefaults({ image }: Fields): Fields {
  return {
    imagePullPolicy: defaultPullPolicy(image),
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
    resources: {},
    stdin: false,
    stdinOnce: false,
    tty: false,
  };
}

/** An image with neither a tag nor a digest means `latest`. */
export function defaultPullPolicy(image: unknown): string {
  const [name = '', digest] = String(image).split('@');
  const tag = /:([^:/]+)$/.exec(name)?.[1] ?? (digest === undefined ? 'latest' : '');
  return tag === 'latest' ? 'Always' : 'IfNotPresent';
}

function isSameQuantity(live: unknown, next: unknown): boolean {
  return typeof live === 'string' && typeof next === 'string' && parseQuantity(live) === parseQuantity(next);
}

function pathTo(path: string, key: string): string {
  if (/[./]/.test(key)) return `${path}[${key}]`;
  return path === '' ? key : `${path}.${key}`;
}

function elementsOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}
