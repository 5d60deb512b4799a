import { kubeObject } from '../meta.js';
import { integer, text } from '../scalars.js';
import { each, some } from '../structures.js';

/** Triggers are left out: they hold queries and connection strings. */
export const scaledObject = kubeObject(
  {
    spec: some(
      {
        scaleTargetRef: some(each(text, 'apiVersion', 'kind', 'name'), 'name'),
        ...each(integer, 'minReplicaCount', 'maxReplicaCount', 'idleReplicaCount'),
      },
      'scaleTargetRef',
    ),
  },
  'spec',
);
