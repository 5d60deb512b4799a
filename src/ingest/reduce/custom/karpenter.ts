import type { KarpenterObject } from '../../../engine/kubernetes/custom/karpenter.js';
import { conditions, kubeObject, labelKey, resourceList, templateMeta, texts } from '../meta.js';
import { TAINT_EFFECTS } from '../placement.js';
import type { Reader } from '../reading.js';
import { exactlyOneOf, flag, integer, quantity, text, timestamp } from '../scalars.js';
import { dropped, each, type FieldReaders, listOf, mapOf, some, struct } from '../structures.js';

/** What it means is left to the engine, which warns of one bad NodePool where a refusal would lose the whole dump. */
const spelled: Reader = (value, reading) => text(typeof value === 'number' ? String(value) : value, reading);

/** In a manifest, a misspelt field is pointed out. In a dump, no field but the listed ones is kept. */
const only = (fields: FieldReaders, ...required: string[]): Reader => struct(fields, { required, later: dropped });

const requirement = only({ ...each(text, 'key', 'operator'), values: texts, minValues: integer }, 'key', 'operator');

const taint = some({ key: labelKey, value: text, effect: exactlyOneOf(...TAINT_EFFECTS) }, 'key', 'effect');

const claimFields = {
  ...each(listOf(taint), 'taints', 'startupTaints'),
  nodeClassRef: some(each(text, 'group', 'kind', 'name')),
  ...each(spelled, 'expireAfter', 'terminationGracePeriod'),
};

const nodePool = kubeObject(
  {
    spec: only({
      template: only({
        metadata: templateMeta,
        spec: only({ ...claimFields, requirements: listOf(requirement), ...each(dropped, 'kubelet', 'resources') }),
      }),
      disruption: only({
        ...each(spelled, 'consolidationPolicy', 'consolidateAfter', 'expireAfter'),
        budgets: listOf(only({ ...each(spelled, 'nodes', 'schedule', 'duration'), reasons: texts })),
      }),
      limits: mapOf(spelled),
      ...each(integer, 'weight', 'replicas'),
    }),
    status: some({ conditions }),
  },
  'spec',
);

/** Its requirements are left out: they list up to 600 types, and its labels say which one came. */
const nodeClaim = kubeObject({
  spec: some(claimFields),
  status: some({
    nodeName: text,
    ...each(resourceList, 'capacity', 'allocatable'),
    lastPodEventTime: timestamp,
    conditions,
  }),
});

const subnets = some({ subnets: listOf(some(each(text, 'zone', 'zoneID'))) });

/** `userData`, above all, is left out: it often holds credentials. */
const ec2NodeClass = kubeObject({
  spec: some({
    ...each(text, 'amiFamily', 'instanceStorePolicy'),
    amiSelectorTerms: listOf(some({ alias: text })),
    blockDeviceMappings: listOf(some({ deviceName: text, rootVolume: flag, ebs: some({ volumeSize: quantity }) })),
    kubelet: some({
      ...each(integer, 'maxPods', 'podsPerCore'),
      ...each(resourceList, 'kubeReserved', 'systemReserved'),
      evictionHard: mapOf(spelled),
    }),
  }),
  status: subnets,
});

export const KARPENTER_READERS: Readonly<Record<KarpenterObject['kind'], Reader>> = {
  'NodePool.karpenter.sh': nodePool,
  'NodeClaim.karpenter.sh': nodeClaim,
  'EC2NodeClass.karpenter.k8s.aws': ec2NodeClass,
  'AKSNodeClass.karpenter.azure.com': kubeObject({ spec: some(each(integer, 'maxPods', 'osDiskSizeGB')) }),
  'TKEMachineNodeClass.karpenter.k8s.tke': kubeObject({
    spec: some({ systemDisk: some({ size: integer }) }),
    status: subnets,
  }),
};
