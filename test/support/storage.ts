// Builders for volumes and claims.
import type { Raw } from './objects.js';

export const DRIVER = 'disk.example.com';

export const storageObject = (kind: string, name: string, fields: object, namespace?: string): Raw => ({
  apiVersion: 'storage.k8s.io/v1',
  kind,
  metadata: { name, namespace },
  ...fields,
});

/** By default it provisions, once a pod has a node. */
export const storageClass = (name: string, fields: object = {}): Raw =>
  storageObject('StorageClass', name, { provisioner: DRIVER, volumeBindingMode: 'WaitForFirstConsumer', ...fields });

export const claimSpec = (spec: object = {}, storage = '10Gi') => ({
  accessModes: ['ReadWriteOnce'],
  storageClassName: 'disks',
  resources: { requests: { storage } },
  ...spec,
});

export const claim = (name: string, spec: object = {}, metadata: object = {}): Raw => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name, namespace: 'default', ...metadata },
  spec: claimSpec(spec),
});

export const volume = (name: string, spec: object = {}, labels?: object): Raw => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name, labels },
  spec: {
    accessModes: ['ReadWriteOnce'],
    storageClassName: 'disks',
    capacity: { storage: '10Gi' },
    csi: { driver: DRIVER, volumeHandle: name },
    ...spec,
  },
});

export const BOUND = { annotations: { 'pv.kubernetes.io/bind-completed': 'yes' } };

/** A claim and its volume, both of this name. */
export const boundClaim = (name: string, volumeSpec: object = {}, volumeLabels?: object): Raw[] => [
  claim(name, { volumeName: name }, BOUND),
  volume(name, { claimRef: { namespace: 'default', name }, ...volumeSpec }, volumeLabels),
];

/** Volume spec fields: reachable only from nodes with this label. */
export const reachableFrom = (key: string, ...values: string[]) => ({
  nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values }] }] } },
});

/** Pod spec fields: mounts these claims. */
export const mounts = (...claims: string[]) => ({
  volumes: claims.map((claimName) => ({ name: claimName, persistentVolumeClaim: { claimName } })),
});
