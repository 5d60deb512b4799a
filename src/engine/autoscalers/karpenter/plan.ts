import { compareText, getOrCreate } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import type { PodShape } from '../../model/pod-shape.js';
import type { Pod } from '../../model/pod.js';
import type { Fleet } from '../../simulation/scaling/autoscaler.js';
import { type Applicant, Claim } from './claim.js';
import { Limits } from './limits.js';
import { isDeleting, isInitialized } from './nodes.js';
import type { Planner } from './planner.js';
import { PresentNodes } from './present-nodes.js';
import type { Refusal } from './requirements.js';
import { Topology } from './topology.js';
import { ANYWHERE, volumePlaces } from './volumes.js';

const CHECKPOINT_EVERY = 512;
const NO_DEVICES: Refusal = () =>
  'pod has Dynamic Resource Allocation requirements that are not yet supported by Karpenter';

export interface Batch {
  readonly pods: readonly Pod[];
  /** The nodes that stay or are on their way, in the order in which they are tried. */
  readonly nodes: readonly ClusterNode[];
  /** Those of them that are to be emptied. */
  readonly leaving?: ReadonlySet<ClusterNode>;
  /** Whether a node takes no pod that has a node already, since its own pods have changed of late. */
  readonly isSettling?: (node: ClusterNode) => boolean;
  /** The plan is given up once it has more claims than this. */
  readonly mostClaims: number;
}

/** Initialised nodes come first, and each kind by name. */
export function nodesInLine({ config, session }: Planner, { upcoming }: Pick<Fleet, 'upcoming'>): ClusterNode[] {
  const nodes = session.cluster.nodes.sorted.filter(
    (node) => (node.present || upcoming.has(node)) && !isDeleting(node),
  );
  return [
    ...nodes.filter((node) => isInitialized(config, node)),
    ...nodes.filter((node) => !isInitialized(config, node)),
  ];
}

/** The largest first. Priority plays no part. Mirrors scheduling/queue.go. */
function inOrder(pods: readonly Pod[]): Pod[] {
  const sizes = new Map<PodShape, readonly [number, number]>();
  const sizeOf = ({ shape }: Pod): readonly [number, number] =>
    getOrCreate(sizes, shape, () => [shape.request('cpu'), shape.request('memory')]);
  return pods.toSorted((a, b) => {
    const larger = a.shape === b.shape ? 0 : sizeOf(b)[0] - sizeOf(a)[0] || sizeOf(b)[1] - sizeOf(a)[1];
    return larger || a.createdAt - b.createdAt || compareText(a.uid, b.uid) || a.serial - b.serial;
  });
}

/** Where Karpenter expects a batch of pods to go. Mirrors pkg/controllers/provisioning/scheduling/scheduler.go. */
export class Plan {
  /** The one with the fewest pods first, which is the order in which they are tried. */
  readonly claims: Claim[] = [];
  readonly placed = new Map<Pod, ClusterNode>();
  readonly refused = new Map<Pod, Refusal>();
  private readonly topology: Topology;
  private readonly present: PresentNodes;
  private readonly limits: Limits;

  constructor(
    private readonly planner: Planner,
    private readonly batch: Batch,
  ) {
    const { cluster } = planner.session;
    const { pods, nodes, leaving } = batch;
    const isStaying = (node: ClusterNode): boolean => leaving?.has(node) !== true;
    const stays = (node: ClusterNode): boolean => node.present && isStaying(node) && !isDeleting(node);
    const needs = [...new Set(pods.map(({ shape }) => shape))].flatMap(planner.needsOf);
    this.topology = new Topology(cluster, { moving: new Set(pods), stays, launchable: planner.launchable }, needs);
    this.present = new PresentNodes(cluster, planner.config, planner.heldOn, nodes);
    this.limits = new Limits(nodes, isStaying, planner.shareOf);
    this.solve();
  }

  /** Pods that fail are tried again, until a whole pass places none. */
  private solve(): void {
    let tries = 0;
    for (let queue = inOrder(this.batch.pods), waiting = Infinity; queue.length < waiting;) {
      waiting = queue.length;
      /** The shapes that have failed since a pod was last placed. */
      const hopeless = new Map<PodShape, Refusal>();
      for (const pod of queue) {
        if (++tries % CHECKPOINT_EVERY === 0) this.planner.session.host.checkpoint();
        if (this.claims.length > this.batch.mostClaims) return;
        const isPlain = pod.claims.length === 0 && !pod.bound;
        const refusal = (isPlain ? hopeless.get(pod.shape) : undefined) ?? this.place(pod);
        if (refusal === null) {
          this.refused.delete(pod);
          if (hopeless.size > 0) hopeless.clear();
        } else {
          this.refused.set(pod, refusal);
          if (isPlain) hopeless.set(pod.shape, refusal);
        }
      }
      queue = queue.filter((pod) => this.refused.has(pod));
    }
  }

  private place(pod: Pod): Refusal | null {
    const { session, config, needsOf } = this.planner;
    if (config.options.ignoresDevices && pod.shape.spec.resourceClaims?.length) return NO_DEVICES;
    const places = pod.claims.length === 0 ? ANYWHERE : volumePlaces(session.cluster, pod);
    let refusal: Refusal | null = null;
    for (const need of needsOf(pod.shape)) {
      const applicant = { pod, need, places };
      refusal = this.onPresentNode(applicant) || this.onPlannedClaim(applicant) ? null : this.onNewClaim(applicant);
      if (refusal === null) break;
    }
    return refusal;
  }

  private onPresentNode(applicant: Applicant): boolean {
    const { leaving, isSettling } = this.batch;
    const { pod } = applicant;
    const isChoosy = pod.node !== null && !isDeleting(pod.node);
    const isOpen = (node: ClusterNode): boolean => leaving?.has(node) !== true && !(isChoosy && isSettling?.(node));
    const node = this.present.add(applicant, this.topology, isOpen);
    if (node) this.placed.set(pod, node);
    return node !== null;
  }

  private onPlannedClaim(applicant: Applicant): boolean {
    const place = this.claims.findIndex(
      (claim) =>
        !this.topology.barsHost(applicant.need, claim.hostname) && claim.add(applicant, this.topology) === null,
    );
    const claim = this.claims[place];
    if (claim === undefined) return false;
    if ((this.claims[place + 1]?.pods.length ?? Infinity) < claim.pods.length) {
      this.claims.splice(place, 1);
      this.line(claim, (other) => other.pods.length >= claim.pods.length);
    }
    return true;
  }

  /** Price never chooses the pool: the first one that works does. */
  private onNewClaim(applicant: Applicant): Refusal | null {
    const { planner } = this;
    if (planner.pools.length === 0) return () => 'no dynamic nodepools found';
    const refusals: Refusal[] = [];
    for (const pool of planner.pools) {
      const template = planner.templateOf(pool);
      if (template === null) continue;
      const options = this.limits.within(template);
      if (typeof options === 'function') {
        refusals.push(options);
        continue;
      }
      const claim = new Claim(template, options, `hostname-placeholder-${this.claims.length + 1}`);
      const refusal = claim.add(applicant, this.topology, planner.config.options.relaxesMinValues);
      if (refusal === null) {
        this.limits.charge(claim);
        this.line(claim, (other) => other.pods.length > 1);
        return null;
      }
      refusals.push(refusal);
    }
    if (refusals.length === 0) return () => 'nodepool requirements filtered out all available instance types';
    return () => refusals.map((refusal) => refusal()).join('; ');
  }

  private line(claim: Claim, comesLater: (other: Claim) => boolean): void {
    const place = this.claims.findIndex(comesLater);
    this.claims.splice(place < 0 ? this.claims.length : place, 0, claim);
  }
}
