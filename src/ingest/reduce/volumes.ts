import type { PersistentVolumeClaimSpec, Volume } from '../../engine/kubernetes/index.js';
import { imageName } from './images.js';
import { dnsLabel, resourceList, templateMeta, texts } from './meta.js';
import type { Reader } from './reading.js';
import { flag, formatted, freeText, integer, oneOf, quantity, reference, text } from './scalars.js';
import { secret } from './secrets.js';
import { labelSelector } from './selectors.js';
import { amended, each, listOf, struct, type FieldReaders } from './structures.js';
import { reportMisplacedField } from './unknown-fields.js';

const secretOption = secret();

const option: Reader = (value, reading) => {
  if (reading.strict) reportMisplacedField(reading);
  return secretOption(value, reading);
};

/** Keeps what identifies a disk. Every other field is an option, and options can hold credentials. */
function source(identity: FieldReaders = {}, ...required: readonly string[]): Reader {
  return struct({ ...identity, readOnly: flag, fsType: text }, { required, unknown: option });
}

function sourceNamedBy(field: string, others: FieldReaders = {}): Reader {
  return source({ [field]: text, ...others }, field);
}

/** The sources that a pod's volume and a PersistentVolume have in common. */
export const diskSources = {
  awsElasticBlockStore: sourceNamedBy('volumeID', { partition: integer }),
  azureDisk: sourceNamedBy('diskURI', { diskName: text }),
  azureFile: source({ shareName: text }),
  cephfs: source({ monitors: texts, path: text }),
  cinder: sourceNamedBy('volumeID'),
  csi: sourceNamedBy('driver', { volumeHandle: text }),
  fc: source({ ...each(texts, 'targetWWNs', 'wwids'), lun: integer }),
  flexVolume: source({ driver: text }),
  flocker: source(each(text, 'datasetName', 'datasetUUID')),
  gcePersistentDisk: sourceNamedBy('pdName', { partition: integer }),
  glusterfs: source(each(text, 'endpoints', 'path')),
  hostPath: source(each(text, 'path', 'type')),
  iscsi: sourceNamedBy('iqn', { targetPortal: text, lun: integer }),
  nfs: source(each(text, 'server', 'path')),
  photonPersistentDisk: source({ pdID: text }),
  portworxVolume: sourceNamedBy('volumeID'),
  quobyte: source({ volume: text }),
  rbd: sourceNamedBy('image', { monitors: texts, pool: text }),
  scaleIO: source({ volumeName: text }),
  storageos: source(each(text, 'volumeName', 'volumeNamespace')),
  vsphereVolume: source({ volumePath: text }),
};

export const localSource = source({ path: text });

export const volumeTraits = {
  accessModes: listOf(oneOf('ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOncePod')),
  // An empty class name opts out of the default class, so it is not the same as none.
  storageClassName: formatted(() => undefined, freeText),
  volumeMode: oneOf('Filesystem', 'Block'),
  volumeAttributesClassName: text,
};

export const claimSpec = struct<PersistentVolumeClaimSpec>(
  {
    ...volumeTraits,
    resources: struct(each(resourceList, 'requests', 'limits'), { unknown: 'refused' }),
    selector: labelSelector,
    volumeName: reference,
    ...each(struct(each(text, 'apiGroup', 'kind', 'name', 'namespace')), 'dataSource', 'dataSourceRef'),
  },
  {
    unknown: 'refused',
    check({ accessModes = [], resources }, reading) {
      if (accessModes.length === 0) reading.refuse('At least one access mode is required', 'accessModes');
      if (resources?.requests?.storage === undefined) {
        reading.refuse('This field is required', 'resources', 'requests', 'storage');
      }
    },
  },
);

const podVolume = struct<Volume>(
  {
    name: dnsLabel,
    ...diskSources,
    ...each(source(), 'secret', 'projected', 'downwardAPI', 'gitRepo'),
    configMap: source({ name: text }),
    image: source({ reference: imageName, pullPolicy: text }),
    emptyDir: struct({ medium: text, sizeLimit: quantity }),
    persistentVolumeClaim: struct({ claimName: reference, readOnly: flag }, { required: ['claimName'] }),
    ephemeral: struct({
      volumeClaimTemplate: struct({ metadata: templateMeta, spec: claimSpec }, { required: ['spec'] }),
    }),
  },
  {
    required: ['name'],
    unknown: 'refused',
    later: source(),
    check(volume, reading) {
      if (Object.keys(volume).length > 2) reading.refuse('A volume has only one source');
    },
  },
);

/** The API server makes a volume with no source an emptyDir, which a drain must know of. */
export const volume: Reader = (value, reading) => (hasSource(value) ? podVolume : implicitEmptyDir)(value, reading);

const implicitEmptyDir = amended<Volume>(podVolume, ({ name }) => ({ name, emptyDir: {} }));

function hasSource(value: unknown): boolean {
  return Object.entries(value ?? {}).some(([key, field]) => key !== 'name' && field !== null);
}
