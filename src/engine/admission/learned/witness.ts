import { listed } from '../../base/words.js';
import type { Container, PodTemplate } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import type { Pod } from '../../model/pod.js';
import { allContainers } from '../../model/requests.js';
import type { Workload } from '../../model/workload.js';
import { requiredNodes } from './affinity-aspects.js';
import type { Aspect, Mutation } from './aspect.js';
import { differences, isResources } from './aspects.js';
import { type Home, isBuiltIn, isTuned, type Origin } from './built-in.js';

export interface Injection {
  readonly containers: readonly Container[];
  readonly initContainers: readonly Container[];
}

/** A controller's template beside the pods that were made from it. */
export interface Testimony {
  readonly workload: Workload;
  readonly template: PodTemplate;
  /** The pod that is most like the next one. */
  readonly pod: Pod;
  /** One pod of each other shape. */
  readonly others: readonly Pod[];
  /** The pod's spec has changed since it was admitted, as a resize changes it. */
  readonly isPodEdited: boolean;
  /** The template may have changed since, with no rollout to follow. */
  readonly mayBeStale: boolean;
}

const PODS_NAMED = 3;

/** What one controller's pods show of admission. It is worked out on first use, so that loading does not pay for it. */
export class Witness implements Origin {
  readonly workload: Workload;
  readonly template: PodTemplate;
  readonly pod: Pod;
  readonly isDaemon: boolean;
  private known: readonly Mutation[] | undefined;

  constructor(
    readonly cluster: Cluster,
    readonly home: Home,
    private readonly testimony: Testimony,
  ) {
    ({ workload: this.workload, template: this.template, pod: this.pod } = testimony);
    this.isDaemon = this.workload.type.perNode;
  }

  /** What webhooks did to the pod. */
  get mutations(): readonly Mutation[] {
    return (this.known ??= this.mutationsOf(this.pod).filter((it) => !this.isDoubtful(it)));
  }

  /** Differences that an edit, and not admission, may have made. */
  get doubtful(): Mutation[] {
    const { isPodEdited, mayBeStale } = this.testimony;
    return isPodEdited || mayBeStale ? this.mutationsOf(this.pod).filter((it) => this.isDoubtful(it)) : [];
  }

  /** A vertical autoscaler sets its requests, whatever the template says. */
  get isTuned(): boolean {
    return isTuned(this.pod.shape.template);
  }

  get injection(): Injection {
    const declared = new Set(allContainers(this.template.spec).map(({ name }) => name));
    const isInjected = ({ name }: Container): boolean => !declared.has(name);
    const { containers, initContainers = [] } = this.pod.shape.spec;
    return { containers: containers.filter(isInjected), initContainers: initContainers.filter(isInjected) };
  }

  get others(): readonly Pod[] {
    return this.testimony.others;
  }

  /** A DaemonSet replaces the required node affinity itself. */
  canShow(aspect: Aspect): boolean {
    return !this.isDaemon || aspect !== requiredNodes;
  }

  mutationsOf({ shape: { template: live } }: Pod): Mutation[] {
    return differences(this.template, live).filter((it) => this.canShow(it.aspect) && !isBuiltIn(it, live, this));
  }

  private isDoubtful({ aspect, from }: Mutation): boolean {
    if (isResources(aspect) && this.isTuned) return false;
    const { isPodEdited, mayBeStale } = this.testimony;
    return (isPodEdited && isResources(aspect)) || (mayBeStale && from !== undefined);
  }
}

export const newestFirst = (a: Witness, b: Witness): number => b.pod.createdAt - a.pod.createdAt;

export function podsOf(witnesses: readonly Witness[]): string {
  return listed(
    witnesses.map(({ pod }) => pod.id),
    PODS_NAMED,
  );
}
