import type { Cluster } from '../model/cluster.js';
import { countOf } from '../base/collections.js';
import { labelOf, SAMPLED_BY } from '../kubernetes/labels.js';
import { isModelledGate } from '../model/feature-gates.js';
import type { Pod } from '../model/pod.js';
import { Warnings } from '../model/warnings.js';
import { kindOf } from '../model/workload-kinds/index.js';
import { type Controller, describeWorkload, type Workload } from '../model/workload.js';
import type { Warning } from '../contract/common.js';

const ADVICE = 'The nodes may look emptier than they are; take the dump with -A, and see that it is not cut short.';

/** Notes the kinds that the snapshot's objects refer to although it does not list them. */
export function findLeftOutKinds(cluster: Cluster, pods: readonly Pod[]): void {
  const claims = cluster.objects.listEverywhere('PersistentVolumeClaim');
  const usesClaims = pods.some((pod) => pod.bound && pod.claims.length > 0);
  const claimsLeftOut = usesClaims && !cluster.lists('PersistentVolumeClaim');
  const evidence = [
    // Every cluster has the system's own priority classes and namespaces.
    ['PriorityClass', true],
    ['Namespace', true],
    ['RuntimeClass', pods.some((pod) => pod.shape.spec.runtimeClassName)],
    ['PersistentVolumeClaim', usesClaims],
    ['PersistentVolume', claimsLeftOut || claims.some(({ spec }) => spec.volumeName)],
    ['StorageClass', claimsLeftOut || claims.some(({ spec }) => spec.storageClassName)],
  ] as const;
  for (const [kind, exists] of evidence) if (exists && !cluster.lists(kind)) cluster.leftOut.add(kind);
}

/** What is wrong with the snapshot as a whole, and so with every answer from it. */
export function snapshotWarnings(cluster: Cluster, pods: readonly Pod[]): Warning[] {
  const warnings = new Warnings();
  const partial = whyPartial(cluster, pods);
  if (partial !== null) warnings.add('PARTIAL_SNAPSHOT', null, `${partial} ${ADVICE}`);

  const { version, settings, facts } = cluster;
  const actual = facts.askedVersion ?? settings.kubernetesVersion ?? facts.kubernetesVersion;
  if (!version.exact) {
    const fact = actual === null ? 'The Kubernetes version is not known' : `Kubernetes ${actual} is not modelled`;
    warnings.add('VERSION_NOT_MODELLED', actual, `${fact}; the rules and words of ${version.name} are used.`);
  }
  if (version !== cluster.ownVersion) {
    const message = `The answer is for a control plane of ${actual ?? ''}, with the nodes as they are. Today the rules of ${cluster.ownVersion.name} hold.`;
    warnings.add('OTHER_VERSION', actual, message, 'INFO');
  }
  for (const gate of Object.keys(settings.featureGates ?? {})) {
    if (isModelledGate(gate, version.minor)) continue;
    const message = `The gate ${gate} switches no rule that is modelled for ${version.name}.`;
    warnings.add('FEATURE_GATE_NOT_MODELLED', gate, message, 'INFO');
  }
  return warnings.list();
}

function whyPartial(cluster: Cluster, pods: readonly Pod[]): string | null {
  const [first] = pods;
  if (first === undefined && !cluster.lists('Pod')) return 'The snapshot lists no pods.';

  const source = labelOf(cluster.nodes.all[0]?.object.metadata.annotations, SAMPLED_BY);
  if (source !== undefined) return `The snapshot is from ${source}, which holds the pods of some namespaces only.`;

  const short = cluster.workloads.all.filter((workload) => missingPods(workload) > 0);
  const [example] = short;
  if (example) {
    const missing = short.reduce((total, workload) => total + missingPods(workload), 0);
    return `Controllers count ${missing} more pod(s) than the snapshot has, ${describeWorkload(example.ref)} among them.`;
  }
  const only = first?.shape.namespace;
  if (only !== undefined && pods.every((pod) => pod.shape.namespace === only)) {
    return `All pods are from the namespace "${only}".`;
  }
  // Kinds are listed one after another, so a dump that is cut short can have the pods and lack their controllers.
  const orphans = countOf(pods, ({ controller, active }) => active && isListedAndAbsent(cluster, controller));
  if (orphans > pods.length / 2)
    return `The snapshot lacks the controllers of ${orphans} of its ${pods.length} pod(s).`;
  return null;
}

function isListedAndAbsent(cluster: Cluster, { object, type }: Controller): boolean {
  return object === null && type.replacesPods && type.listedAs !== null && cluster.lists(type.listedAs);
}

function missingPods(workload: Workload): number {
  const counters = workload.object && workload.type.hasReplicaSets ? [workload] : workload.controllers;
  let counted = 0;
  for (const { object } of counters) if (object) counted += kindOf(object).countedPods(object);
  return counted - countOf(workload.pods, (pod) => !pod.finished);
}
