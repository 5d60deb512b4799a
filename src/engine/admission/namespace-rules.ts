import type { Namespace, PodSpec, Toleration } from '../kubernetes/index.js';
import { hasLabels, labelOf } from '../kubernetes/labels.js';
import { derived } from '../model/derived.js';
import type { Cluster } from '../model/cluster.js';
import { evidenceOf } from './learned/evidence.js';
import type { Witness } from './learned/witness.js';
import {
  DEFAULT_TOLERATIONS,
  includes,
  NODE_SELECTOR,
  PROJECT_SELECTOR,
  selectorIn,
  TOLERATIONS_WHITELIST,
  tolerationsIn,
} from './namespace-annotations.js';
import { isBestEffort } from './quota-scopes.js';
import { type AdmissionContext, type AdmissionStep, failed, forbidden, withSpec } from './step.js';

const MEMORY_PRESSURE: Toleration = {
  key: 'node.kubernetes.io/memory-pressure',
  operator: 'Exists',
  effect: 'NoSchedule',
};

/** A plugin that is off by default. No dump says whether it is on, but the pods that it would have changed do. */
interface OptionalPlugin {
  readonly name: string;
  /** One that has the plugin's mark, though its template does not, and one that should have it and does not. */
  readonly witnesses: (cluster: Cluster) => { readonly marked?: Witness; readonly unmarked?: Witness };
}

function optionalPlugin(name: string, hasMark: (spec: PodSpec, namespace?: Namespace) => boolean): OptionalPlugin {
  const witnesses = derived((cluster: Cluster) => {
    const due = evidenceOf(cluster).witnesses.filter(({ template, home }) => !hasMark(template.spec, home.object));
    const isMarked = ({ pod, home }: Witness): boolean => hasMark(pod.shape.spec, home.object);
    return { marked: due.find((it) => isMarked(it) && !it.isDaemon), unmarked: due.find((it) => !isMarked(it)) };
  });
  return { name, witnesses };
}

const allows = (allowed: readonly Toleration[] | undefined, wanted: Toleration): boolean =>
  allowed?.some((it) => includes(it, wanted)) ?? false;

const POD_NODE_SELECTOR = optionalPlugin('PodNodeSelector', (spec, namespace) =>
  hasLabels(spec.nodeSelector ?? {}, selectorIn(namespace, NODE_SELECTOR) ?? {}),
);

const POD_TOLERATION_RESTRICTION = optionalPlugin('PodTolerationRestriction', (spec, namespace) => {
  const defaults = tolerationsIn(namespace, DEFAULT_TOLERATIONS) ?? [];
  const marks = defaults.length > 0 || isBestEffort(spec) ? defaults : [MEMORY_PRESSURE];
  return marks.every((mark) => allows(spec.tolerations, mark));
});

/** Says what is made of an annotation, and why. */
function isApplied(plugin: OptionalPlugin, annotation: string, context: AdmissionContext): boolean {
  const { cluster, warnings, namespace } = context;
  const { marked, unmarked } = plugin.witnesses(cluster);
  const subject = `Namespace ${namespace}`;
  if (marked) {
    const message = `Its annotation ${annotation} is applied: ${marked.pod.id} shows that ${plugin.name} is on.`;
    warnings.add('ADMISSION_LEARNED', subject, message, 'INFO');
  } else if (unmarked) {
    const message =
      `Its annotation ${annotation} is not applied: ${unmarked.pod.id} shows that ` +
      `${plugin.name} is off, unless that pod is older than the rule.`;
    warnings.add('NAMESPACE_RULES_NOT_MODELLED', subject, message);
  } else {
    const message = `Its annotation ${annotation} is applied, though no pod shows that ${plugin.name} is on.`;
    warnings.add('NAMESPACE_RULES_ASSUMED', subject, message);
  }
  return marked !== undefined || unmarked === undefined;
}

function warnOfUnreadable(annotation: string, { warnings, namespace }: AdmissionContext): void {
  const message =
    `Its annotation ${annotation} cannot be read, and is not applied. ` +
    'An API server that heeds it refuses every pod.';
  warnings.add('NAMESPACE_RULES_NOT_MODELLED', `Namespace ${namespace}`, message);
}

function selectorStep(annotation: string, owner: string, plugin?: OptionalPlugin): AdmissionStep {
  return (pod, context) => {
    const added = selectorIn(context.cluster.objects.get('Namespace', context.namespace), annotation);
    if (added === null) warnOfUnreadable(annotation, context);
    const { nodeSelector = {} } = pod.spec;
    if (added === null || hasLabels(nodeSelector, added)) return pod;
    if (plugin && !isApplied(plugin, annotation, context)) return pod;
    if (Object.entries(added).some(([key, value]) => (labelOf(nodeSelector, key) ?? value) !== value)) {
      return forbidden(`pod node label selector conflicts with its ${owner} node label selector`);
    }
    return withSpec(pod, { nodeSelector: { ...nodeSelector, ...added } });
  };
}

/** Mirrors plugin/pkg/admission/podnodeselector/admission.go. */
export const addNamespaceSelector = selectorStep(NODE_SELECTOR, 'namespace', POD_NODE_SELECTOR);

/** Mirrors OpenShift's openshift-kube-apiserver/admission/scheduler/nodeenv/admission.go, which is always on. */
export const addProjectSelector = selectorStep(PROJECT_SELECTOR, 'project');

/** Mirrors plugin/pkg/admission/podtolerationrestriction/admission.go. */
export const restrictTolerations: AdmissionStep = (pod, context) => {
  const namespace = context.cluster.objects.get('Namespace', context.namespace);
  const [defaults = [], whitelist = []] = [DEFAULT_TOLERATIONS, TOLERATIONS_WHITELIST].map((annotation) => {
    const listed = tolerationsIn(namespace, annotation);
    if (listed === null) warnOfUnreadable(annotation, context);
    return listed ?? [];
  });
  const tolerations = [...(pod.spec.tolerations ?? []), ...defaults];
  const checked = isBestEffort(pod.spec) ? tolerations : [...tolerations, MEMORY_PRESSURE];
  const isRefused = whitelist.length > 0 && !checked.every((it) => allows(whitelist, it));
  if (!isRefused && defaults.every((it) => allows(pod.spec.tolerations, it))) return pod;
  if (!isApplied(POD_TOLERATION_RESTRICTION, isRefused ? TOLERATIONS_WHITELIST : DEFAULT_TOLERATIONS, context))
    return pod;
  return isRefused
    ? failed(
        'pod tolerations (possibly merged with namespace default tolerations) conflict with its namespace whitelist',
      )
    : withSpec(pod, { tolerations });
};
