import type { WorkloadKindSettings } from '../contract/workload-kinds.js';
import { isSameKind } from '../model/workload-kinds/index.js';
import type { GroupKind } from '../model/workload-kinds/workload-kind.js';
import type { Adapter } from './adapter.js';
import { rollout } from './adapters/argo-rollouts.js';
import { pooler, postgresCluster } from './adapters/cloudnative-pg.js';
import { describedAdapter } from './adapters/described.js';
import { apmServer, elasticsearch, kibana } from './adapters/elastic.js';
import { knativeService } from './adapters/knative.js';
import { rayCluster, rayJob, rayService } from './adapters/kuberay.js';
import { advancedDaemonSet, advancedStatefulSet, cloneSet } from './adapters/open-kruise.js';
import { alertmanager, prometheus, prometheusAgent } from './adapters/prometheus.js';
import { sparkApplication } from './adapters/spark.js';
import { kafka, kafkaConnect, kafkaMirrorMaker, kafkaNodePool } from './adapters/strimzi.js';

export const ADAPTERS: readonly Adapter[] = [
  rollout,
  cloneSet,
  advancedStatefulSet,
  advancedDaemonSet,
  prometheus,
  prometheusAgent,
  alertmanager,
  postgresCluster,
  pooler,
  kafka,
  kafkaNodePool,
  kafkaConnect,
  kafkaMirrorMaker,
  elasticsearch,
  kibana,
  apmServer,
  rayCluster,
  rayService,
  rayJob,
  knativeService,
  sparkApplication,
];

/** A built-in adapter knows more of its kind than two paths can say, so it comes first. */
export function adapterFor(kind: GroupKind, described: readonly WorkloadKindSettings[] = []): Adapter | undefined {
  const parts = described.filter((it) => isSameKind(it, kind));
  return ADAPTERS.find((it) => isSameKind(it, kind)) ?? (parts.length > 0 ? describedAdapter(kind, parts) : undefined);
}
