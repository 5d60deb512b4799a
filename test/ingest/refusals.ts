import { deployment, withContainer } from './support.js';

const POD = '.spec.template.spec';
const APP = `${POD}.containers[0]`;
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const TERM = `${POD}.affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms[0]`;

const withTerm = (term: object) =>
  deployment({ affinity: { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms: [term] } } } });
const withRequests = (requests: object, limits?: object) => withContainer({ resources: { requests, limits } });
const spread = { topologyKey: 'zone', maxSkew: 1, whenUnsatisfiable: 'ScheduleAnyway' };
const withSpread = (...constraints: object[]) => deployment({ topologySpreadConstraints: constraints });
const budget = (spec: object) => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name: 'web' },
  spec,
});

/** Manifests that the API server refuses, each with the end of the message that Stowage gives. */
export const REFUSALS: [object, string][] = [
  [
    withRequests({ memory: '512MB' }),
    `${APP}.resources.requests.memory: "512MB" is not a quantity. Did you mean 512Mi?`,
  ],
  [withRequests({ cpu: 'two' }), '"two" is not a quantity, such as 250m, 2 or 512Mi'],
  [withRequests({ cpu: -1 }), '"-1" is less than 0'],
  [withRequests({ cpu: 2 }, { cpu: '1500m' }), 'The request of 2 is more than the limit of 1500m'],
  [withRequests({ memroy: '1Gi' }), 'requests.memroy: Kubernetes has no such resource. Did you mean memory?'],
  [withRequests({ 'nvidia.com/gpu': 1 }), 'so it needs a limit of 1 too'],
  [withRequests({}, { 'nvidia.com/gpu': 0.5 }), 'limits[nvidia.com/gpu]: 0.5 is not a whole number'],
  [withContainer({ image: undefined }), `${APP}.image: This field is required`],
  [withContainer({ name: 'App' }), '"App" is not a valid name: use up to 63 of a-z, 0-9 and inner "-"'],
  [withContainer({ env: [{ name: 'PORT', value: 80 }] }), 'value: Expected text in quotes, but found a number'],
  [withContainer({ ports: [{ containerPort: 70_000 }] }), '70000 is more than 65535'],
  [withContainer({ ports: [1, 2].map((containerPort) => ({ containerPort, hostPort: 80 })) }), 'this host port twice'],
  [withContainer({ volumeMounts: [{ name: 'data', mountPath: '/data' }] }), 'The pod has no volume named "data"'],
  [withContainer({ requests: { cpu: 1 } }), "requests belongs under a container's resources"],
  [withContainer({ resources: { cpu: 1 } }), 'cpu belongs under requests or limits'],
  [withContainer({ resources: { request: { cpu: 1 } } }), 'Did you mean requests?'],
  [withContainer({ securityContext: { resources: {} } }), 'resources belongs in a container, beside its image'],
  [withContainer({ tolerations: [] }), "tolerations belongs in the pod's spec, beside containers"],
  [
    deployment({ nodeselector: { a: 'b' } }),
    'nodeselector: Kubernetes has no such field here. Did you mean nodeSelector?',
  ],
  [deployment({}, { nodeSelector: { a: 'b' } }), "nodeSelector belongs in the pod's spec, beside containers"],
  [deployment({}, { replica: 3 }), 'Did you mean replicas?'],
  [deployment({ nodeAffinity: {} }), 'nodeAffinity belongs under affinity'],
  [deployment({ volumes: [{ name: 'a', secret: { secretName: 'a', nodeSelector: {} } }] }), 'beside containers'],
  [deployment({ volumes: [{ name: 'a', emptydir: {} }] }), 'Did you mean emptyDir?'],
  [deployment({ nodeSelector: { gpu: true } }), 'nodeSelector.gpu: Expected text in quotes, but found a boolean'],
  [deployment({ containers: [] }), 'At least one container is required'],
  [deployment({ initContainers: [{ name: 'app', image: 'a' }] }), 'Another container has this name'],
  [deployment({ restartPolicy: 'Never' }), 'This kind of workload allows only Always'],
  [deployment({ tolerations: [{ key: 'a', operator: 'Exists', value: 'b' }] }), 'Exists takes no value'],
  [deployment({ tolerations: [{ effect: 'NoSchedule' }] }), 'With no key it must be Exists'],
  [deployment({ tolerations: [{ key: 'a', operator: 'Equals' }] }), '"Equals" is not one of Equal, Exists, Gt, Lt'],
  [
    withTerm({ matchExpressions: [{ key: 'a', operator: 'in', values: ['b'] }] }),
    'NotIn, Exists, DoesNotExist, Gt, Lt',
  ],
  [
    withTerm({ matchExpressions: [{ key: 'a', operator: 'In' }] }),
    `${TERM}.matchExpressions[0].values: In needs at least one value`,
  ],
  [withTerm({ matchFields: [{ key: 'spec.x', operator: 'In', values: ['a'] }] }), 'can only select metadata.name'],
  [withTerm({ matchLabels: { a: 'b' } }), 'matchLabels: Kubernetes has no such field here'],
  [
    deployment({ affinity: { podAntiAffinity: { [REQUIRED]: [{ labelSelector: {} }] } } }),
    'topologyKey: This field is required',
  ],
  [withSpread({ ...spread, maxSkew: 0 }), 'maxSkew: 0 is less than 1'],
  [withSpread({ ...spread, minDomains: 2 }), 'This needs whenUnsatisfiable: DoNotSchedule'],
  [withSpread(spread, spread), 'Another has the same topologyKey and whenUnsatisfiable'],
  [deployment({}, { selector: { matchLabels: { app: 'api' } } }), 'These labels do not match the selector, app=api'],
  [deployment({}, { selector: undefined }), "A selector that matches the template's labels is required"],
  [deployment({}, { replicas: '3' }), 'replicas: Expected a whole number, but found text'],
  [deployment({}, { replicas: -1 }), 'replicas: -1 is less than 0'],
  [deployment({}, { strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: '0%' } } }), 'when maxSurge is 0'],
  [deployment({}, { strategy: { type: 'Recreate', rollingUpdate: {} } }), 'The Recreate strategy does not allow it'],
  [{ ...deployment(), apiVersion: 'extensions/v1beta1' }, 'apiVersion: Kubernetes serves a Deployment as apps/v1'],
  [{ ...deployment(), kind: 'Deploymnet' }, 'kind: Kubernetes has no such kind. Did you mean Deployment?'],
  [
    { ...deployment({}, { selector: undefined }), apiVersion: 'batch/v1', kind: 'Job' },
    'A Job needs Never or OnFailure',
  ],
  [budget({ minAvailable: 1, maxUnavailable: 1 }), 'A budget has minAvailable or maxUnavailable, not both'],
  [budget({ minAvailable: '1' }), '"1" is neither a number without quotes nor a percentage'],
];
