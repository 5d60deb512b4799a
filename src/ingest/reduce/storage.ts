import type { PersistentVolumeSpec } from '../../engine/kubernetes/index.js';
import { phaseOnly } from './cluster.js';
import { kubeObject, resourceList, texts } from './meta.js';
import { flag, integer, oneOf, quantity, reference, text } from './scalars.js';
import { labelSelector, nodeSelector } from './selectors.js';
import { dropped, each, listOf, some, struct } from './structures.js';
import { claimSpec, diskSources, localSource, volumeTraits } from './volumes.js';

export const persistentVolume = kubeObject(
  {
    spec: struct<PersistentVolumeSpec>(
      {
        ...diskSources,
        ...volumeTraits,
        local: localSource,
        capacity: resourceList,
        claimRef: some(each(text, 'namespace', 'name', 'uid')),
        nodeAffinity: struct({ required: nodeSelector }, { unknown: 'refused' }),
        persistentVolumeReclaimPolicy: text,
        mountOptions: dropped,
      },
      { later: dropped },
    ),
    status: phaseOnly,
  },
  'spec',
);

export const persistentVolumeClaim = kubeObject(
  {
    spec: claimSpec,
    status: some({ phase: text, accessModes: texts, ...each(resourceList, 'capacity', 'allocatedResources') }),
  },
  'spec',
);

const topologyRequirement = struct({ key: text, values: texts }, { required: ['key', 'values'], unknown: 'refused' });

export const storageClass = kubeObject(
  {
    provisioner: reference,
    volumeBindingMode: oneOf('Immediate', 'WaitForFirstConsumer'),
    allowedTopologies: listOf(struct({ matchLabelExpressions: listOf(topologyRequirement) }, { unknown: 'refused' })),
    reclaimPolicy: text,
    allowVolumeExpansion: flag,
    ...each(dropped, 'parameters', 'mountOptions'),
  },
  'provisioner',
);

const nodeDriver = some(
  { ...each(text, 'name', 'nodeID'), topologyKeys: texts, allocatable: some({ count: integer }) },
  'name',
);

export const csiNode = kubeObject({ spec: some({ drivers: listOf(nodeDriver) }) });

export const csiDriver = kubeObject({
  spec: some({
    ...each(flag, 'storageCapacity', 'attachRequired', 'podInfoOnMount', 'requiresRepublish', 'seLinuxMount'),
    preventPodSchedulingIfMissing: flag,
    volumeLifecycleModes: texts,
    fsGroupPolicy: text,
    nodeAllocatableUpdatePeriodSeconds: integer,
  }),
});

export const csiStorageCapacity = kubeObject(
  { storageClassName: text, nodeTopology: labelSelector, ...each(quantity, 'capacity', 'maximumVolumeSize') },
  'storageClassName',
);

export const volumeAttachment = kubeObject(
  {
    spec: some(
      { ...each(text, 'attacher', 'nodeName'), source: some({ persistentVolumeName: text }) },
      'attacher',
      'nodeName',
    ),
    status: some({ attached: flag }),
  },
  'spec',
);
