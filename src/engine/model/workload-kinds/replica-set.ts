import type { ReplicaSet, ReplicationController } from '../../kubernetes/index.js';
import { type BuiltInKind, replicated } from './workload-kind.js';

export const REPLICA_SET: BuiltInKind<ReplicaSet> = {
  ...replicated<ReplicaSet>('apps', 'ReplicaSet'),
  isPartOfOwner: true,
  shrinksByPlace: true,
  spreadsByDefault: true,
  selectorOf: ({ spec }) => spec.selector,
};

export const REPLICATION_CONTROLLER: BuiltInKind<ReplicationController> = {
  ...replicated<ReplicationController>('', 'ReplicationController'),
  shrinksByPlace: true,
  spreadsByDefault: true,
  selectorOf: ({ spec }) => ({ matchLabels: spec.selector ?? spec.template.metadata?.labels }),
};
