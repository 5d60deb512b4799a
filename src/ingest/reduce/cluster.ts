import type { LimitRangeItem, Taint } from '../../engine/kubernetes/index.js';
import { imageName } from './images.js';
import { conditions, kubeObject, labelKey, labels, resourceList, texts } from './meta.js';
import { TAINT_EFFECTS, tolerations } from './placement.js';
import { preemptionPolicy } from './pod.js';
import { exactlyOneOf, flag, integer, integerOrName, text, timestamp } from './scalars.js';
import { SET_OPERATORS } from './selectors.js';
import { dropped, each, listOf, some, struct } from './structures.js';

export const phaseOnly = some({ phase: text });

export const namespace = kubeObject({ spec: dropped, status: phaseOnly });

const taint = struct<Taint>(
  { key: labelKey, value: text, effect: exactlyOneOf(...TAINT_EFFECTS), timeAdded: timestamp },
  { required: ['key', 'effect'] },
);

export const node = kubeObject({
  spec: struct({
    configSource: dropped,
    unschedulable: flag,
    taints: listOf(taint),
    ...each(text, 'providerID', 'podCIDR', 'externalID'),
    podCIDRs: texts,
  }),
  status: some({
    ...each(resourceList, 'capacity', 'allocatable'),
    conditions,
    images: listOf(some({ names: listOf(imageName), sizeBytes: integer })),
    nodeInfo: some({
      ...each(text, 'kubeletVersion', 'kubeProxyVersion', 'containerRuntimeVersion', 'kernelVersion'),
      ...each(text, 'osImage', 'operatingSystem', 'architecture'),
    }),
    declaredFeatures: texts,
  }),
});

export const service = kubeObject({
  spec: some({
    selector: labels,
    ...each(text, 'type', 'clusterIP', 'externalTrafficPolicy', 'internalTrafficPolicy', 'trafficDistribution'),
    ports: listOf(
      some({ ...each(text, 'name', 'protocol'), ...each(integerOrName, 'port', 'targetPort', 'nodePort') }),
    ),
  }),
});

export const priorityClass = kubeObject({
  value: integer,
  globalDefault: flag,
  preemptionPolicy,
  description: dropped,
});

export const runtimeClass = kubeObject({
  handler: text,
  overhead: struct({ podFixed: resourceList }, { unknown: 'refused' }),
  scheduling: struct({ nodeSelector: labels, tolerations }, { unknown: 'refused' }),
});

const limitRangeItem = struct<LimitRangeItem>(
  { type: text, ...each(resourceList, 'min', 'max', 'default', 'defaultRequest', 'maxLimitRequestRatio') },
  { required: ['type'], unknown: 'refused' },
);

export const limitRange = kubeObject({ spec: struct({ limits: listOf(limitRangeItem) }, { unknown: 'refused' }) });

const scopeRequirement = struct(
  { scopeName: text, operator: exactlyOneOf(...SET_OPERATORS), values: texts },
  { required: ['scopeName', 'operator'], unknown: 'refused' },
);

export const resourceQuota = kubeObject({
  spec: struct(
    {
      hard: resourceList,
      scopes: texts,
      scopeSelector: struct({ matchExpressions: listOf(scopeRequirement) }, { unknown: 'refused' }),
    },
    { unknown: 'refused' },
  ),
  status: some(each(resourceList, 'hard', 'used')),
});
