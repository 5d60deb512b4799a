import { nearest } from '../spelling.js';
import type { Reading } from './reading.js';

const NO_SUCH_FIELD = 'Kubernetes has no such field here';

const HOMES: Readonly<Record<string, readonly string[]>> = {
  "in the pod's spec, beside containers": [
    'affinity',
    'hostNetwork',
    'initContainers',
    'nodeName',
    'nodeSelector',
    'overhead',
    'priorityClassName',
    'resourceClaims',
    'runtimeClassName',
    'schedulerName',
    'schedulingGates',
    'terminationGracePeriodSeconds',
    'tolerations',
    'topologySpreadConstraints',
    'volumes',
  ],
  "in the pod's spec": ['containers'],
  'under affinity': ['nodeAffinity', 'podAffinity', 'podAntiAffinity'],
  'under nodeAffinity, podAffinity or podAntiAffinity': [
    'requiredDuringSchedulingIgnoredDuringExecution',
    'preferredDuringSchedulingIgnoredDuringExecution',
  ],
  'in a container, beside its image': ['resources', 'ports'],
  "under a container's resources": ['requests', 'limits'],
  'under requests or limits': ['cpu', 'memory'],
  "in one of a container's ports": ['hostPort'],
  "in the workload's spec, beside template": [
    'replicas',
    'selector',
    'strategy',
    'updateStrategy',
    'parallelism',
    'volumeClaimTemplates',
  ],
  "in the workload's spec": ['template'],
  'under the strategy': ['rollingUpdate'],
  'under metadata': ['labels', 'namespace'],
  'beside metadata': ['spec'],
};

/** Where each field that bears on scheduling belongs. */
const HOME_OF = new Map(Object.entries(HOMES).flatMap(([home, fields]) => fields.map((field) => [field, home])));

/**
 * Refuses a manifest's unknown field if it could bear on scheduling, since the answer would be about another pod than
 * its author meant. Any other is only noted: it may be newer than this release.
 */
export function reportUnknownField(key: string, known: readonly string[], mustRefuse: boolean, reading: Reading): void {
  const misspelt = HOME_OF.has(key) ? undefined : nearest(key, known);
  const meant = misspelt ?? nearest(key, HOME_OF.keys());
  const home = meant === undefined ? undefined : HOME_OF.get(meant);

  let message = NO_SUCH_FIELD;
  if (misspelt !== undefined) message += `. Did you mean ${misspelt}?`;
  else if (meant !== undefined && home !== undefined) message += `. ${meant} belongs ${home}`;

  if (mustRefuse || home !== undefined) reading.refuseAs('UNKNOWN_FIELD', message, key);
  else reading.noteStrayField(message, key);
}

/** Refuses the field that is being read if it bears on scheduling, in a mapping that otherwise takes any. */
export function reportMisplacedField(reading: Reading): void {
  const key = String(reading.path.at(-1));
  const home = key === 'namespace' ? undefined : HOME_OF.get(key);
  if (home !== undefined) reading.refuseAs('UNKNOWN_FIELD', `${NO_SUCH_FIELD}. ${key} belongs ${home}`);
}
