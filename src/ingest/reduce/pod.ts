import type { ContainerStatus, PodSpec, PodStatus, PodTemplate, SecretParts } from '../../engine/kubernetes/index.js';
import { container, securityFields } from './container.js';
import { conditions, kubeObject, labels, resourceList, subdomain, templateMeta, texts } from './meta.js';
import { affinity, tolerations, topologySpreadConstraints } from './placement.js';
import { checkMounts, checkPodSpec } from './pod-rules.js';
import { repeated } from './repeated.js';
import { resources } from './resources.js';
import { flag, freeText, integer, integerIn, oneOf, reference, text, timestamp } from './scalars.js';
import { digested, secretsDigest } from './secrets.js';
import { amended, dropped, each, listOf, some, struct } from './structures.js';
import { volume } from './volumes.js';

export const preemptionPolicy = oneOf('PreemptLowerPriority', 'Never');

const named = struct({ name: text });
const settings = listOf(struct({ name: text, value: freeText }));

export const podSpecFields = {
  containers: repeated(listOf(container)),
  ...each(listOf(container), 'initContainers', 'ephemeralContainers'),
  resources,
  overhead: resourceList,
  volumes: repeated(listOf(volume)),
  nodeSelector: labels,
  affinity: repeated(affinity),
  tolerations: repeated(tolerations),
  topologySpreadConstraints: repeated(topologySpreadConstraints),
  ...each(subdomain, 'nodeName', 'priorityClassName', 'runtimeClassName'),
  schedulerName: reference,
  priority: integer,
  preemptionPolicy,
  schedulingGates: listOf(struct({ name: text }, { required: ['name'] })),
  resourceClaims: listOf(
    struct(
      {
        ...each(text, 'name', 'resourceClaimName', 'resourceClaimTemplateName'),
        source: struct(each(text, 'resourceClaimName', 'resourceClaimTemplateName')),
      },
      { required: ['name'] },
    ),
  ),
  workloadRef: struct(each(text, 'name', 'podGroup', 'podGroupReplicaKey')),
  schedulingGroup: struct({ podGroupName: text }),
  evictionResponders: listOf(some({ name: text, priority: integer })),
  restartPolicy: oneOf('Always', 'OnFailure', 'Never'),
  activeDeadlineSeconds: integerIn(1),
  terminationGracePeriodSeconds: integer,
  readinessGates: listOf(struct({ conditionType: text })),
  ...each(flag, 'hostNetwork', 'hostPID', 'hostIPC', 'hostUsers', 'shareProcessNamespace'),
  ...each(flag, 'automountServiceAccountToken', 'enableServiceLinks', 'setHostnameAsFQDN'),
  ...each(text, 'serviceAccountName', 'serviceAccount', 'hostname', 'hostnameOverride', 'subdomain', 'dnsPolicy'),
  dnsConfig: struct({ ...each(texts, 'nameservers', 'searches'), options: settings }),
  hostAliases: listOf(struct({ ip: text, hostnames: texts })),
  imagePullSecrets: listOf(named),
  os: named,
  securityContext: struct({
    ...securityFields,
    ...each(text, 'fsGroupChangePolicy', 'supplementalGroupsPolicy', 'seLinuxChangePolicy'),
    fsGroup: integer,
    supplementalGroups: listOf(integer),
    sysctls: settings,
  }),
};

export const podTemplate = digested(
  'template',
  struct<PodTemplate>(
    {
      metadata: templateMeta,
      spec: struct<PodSpec>(podSpecFields, { required: ['containers'], check: checkPodSpec }),
      secretsDigest,
      secretParts: struct<SecretParts>({ volumes: text, annotations: texts }, { required: ['annotations'] }),
      appliedAnnotations: texts,
    },
    { required: ['spec'] },
  ),
);

const containerStatus = struct<ContainerStatus>(
  {
    name: text,
    ...each(flag, 'ready', 'started'),
    restartCount: integer,
    state: amended<object>(some({ waiting: some({ reason: text }) }), (kept) => ('waiting' in kept ? kept : undefined)),
    resources: some(each(resourceList, 'requests', 'limits')),
    allocatedResources: resourceList,
  },
  { required: ['name'], unknown: dropped },
);

const podStatus = struct<PodStatus>(
  {
    ...each(text, 'phase', 'reason', 'nominatedNodeName', 'qosClass', 'resize'),
    startTime: timestamp,
    conditions,
    ...each(listOf(containerStatus), 'containerStatuses', 'initContainerStatuses'),
    resourceClaimStatuses: listOf(some(each(text, 'name', 'resourceClaimName'))),
    resources: some(each(resourceList, 'requests', 'limits')),
    allocatedResources: resourceList,
  },
  { unknown: dropped },
);

export const pod = kubeObject(
  {
    spec: struct<PodSpec>(podSpecFields, {
      required: ['containers'],
      check(spec, reading) {
        checkPodSpec(spec, reading);
        checkMounts(spec, [], reading);
      },
    }),
    status: podStatus,
  },
  'spec',
);
