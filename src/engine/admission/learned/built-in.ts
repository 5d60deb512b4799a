import type {
  Labels,
  LimitRange,
  Namespace,
  PodTemplate,
  PriorityClass,
  RuntimeClass,
  Toleration,
} from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import type { Cluster } from '../../model/cluster.js';
import { DEFAULT_SECONDS } from '../default-tolerations.js';
import { defaultsOf } from '../limit-range.js';
import {
  DEFAULT_TOLERATIONS,
  includes,
  NODE_SELECTOR,
  PROJECT_SELECTOR,
  selectorIn,
  tolerationsIn,
} from '../namespace-annotations.js';
import type { Mutation } from './aspect.js';
import { classes, isResources, nodeSelector, requests, tolerations } from './aspects.js';

/** A namespace, and the classes beside it, as the snapshot has them. A question may change them; its pods it cannot. */
export interface Home {
  readonly name: string;
  readonly object: Namespace | undefined;
  readonly labels: Labels;
  readonly limitRanges: readonly LimitRange[];
  readonly priorityClasses: readonly PriorityClass[];
  readonly runtimeClasses: readonly RuntimeClass[];
}

export interface Origin {
  readonly cluster: Cluster;
  readonly home: Home;
  readonly template: PodTemplate;
  readonly isDaemon: boolean;
}

export const isTuned = ({ metadata }: PodTemplate): boolean =>
  ['vpaUpdates', 'vpaObservedContainers'].some((key) => labelOf(metadata?.annotations, key) !== undefined);

/** Whether a step that is modelled accounts for the difference. Such a step is run anew, on today's objects. */
export function isBuiltIn(mutation: Mutation, pod: PodTemplate, origin: Origin): boolean {
  const { aspect, key, from, to } = mutation;
  const { cluster, home } = origin;
  const runtime = home.runtimeClasses.find(({ metadata }) => metadata.name === pod.spec.runtimeClassName)?.scheduling;
  if (aspect === tolerations) return isBuiltInToleration(mutation, pod, origin, runtime?.tolerations ?? []);
  if (from !== undefined) return false;
  if (isResources(aspect)) return isBuiltInAmount(mutation, pod, origin);
  if (aspect === nodeSelector) {
    const annotated = [NODE_SELECTOR, PROJECT_SELECTOR].map((it) => selectorIn(home.object, it) ?? undefined);
    return [runtime?.nodeSelector, ...annotated].some((selector) => labelOf(selector, key) === to);
  }
  if (aspect !== classes || key !== 'priorityClassName' || to?.startsWith('system-')) return false;
  // A class that has gone was the default of its day.
  const named = home.priorityClasses.find(({ metadata }) => metadata.name === to);
  return named ? named.globalDefault === true : cluster.lists('PriorityClass');
}

function isBuiltInToleration(
  { key, to }: Mutation,
  pod: PodTemplate,
  { home, isDaemon }: Origin,
  ofRuntime: readonly Toleration[],
): boolean {
  const toleration = JSON.parse(key) as Toleration;
  const { tolerationSeconds = DEFAULT_SECONDS } = toleration;
  if (toleration.key?.startsWith('node.kubernetes.io/') && (isDaemon || tolerationSeconds === DEFAULT_SECONDS))
    return true;
  // The plugins that add tolerations also drop those that others include.
  const wider =
    to === undefined
      ? (pod.spec.tolerations ?? [])
      : [...ofRuntime, ...(tolerationsIn(home.object, DEFAULT_TOLERATIONS) ?? [])];
  return wider.some((it) => includes(it, toleration));
}

function isBuiltInAmount({ aspect, key }: Mutation, pod: PodTemplate, { cluster, home, template }: Origin): boolean {
  if (key in cluster.network.injectedRequests(template, home.labels)) return true;
  if (isTuned(pod) || !cluster.lists('LimitRange')) return false;
  // The value need not be today's default: the LimitRange may have changed, or gone.
  const side = aspect === requests ? 'requests' : 'limits';
  return (
    labelOf(pod.metadata?.annotations, 'kubernetes.io/limit-ranger')?.includes(key) === true ||
    home.limitRanges.some((range) => key in defaultsOf(range)[side])
  );
}
