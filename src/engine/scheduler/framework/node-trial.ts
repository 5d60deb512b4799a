import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { DomainTally } from './domain-tally.js';

interface Observer {
  readonly cluster: Cluster;
  readonly tallies: readonly DomainTally[];
}

/** Tries one node with more or fewer pods, as one cycle's checks see it. Nothing else hears of it, and it is always undone. */
export class NodeTrial {
  private readonly added: Pod[] = [];
  private readonly removed: Pod[] = [];

  private constructor(
    private readonly observer: Observer,
    private readonly node: ClusterNode,
  ) {}

  static run<T>(observer: Observer, node: ClusterNode, work: (trial: NodeTrial) => T): T {
    const { pods } = node;
    const trial = new NodeTrial(observer, node);
    node.pods = [...pods];
    try {
      return work(trial);
    } finally {
      for (const pod of trial.added) trial.move(pod, -1);
      for (const pod of trial.removed) trial.move(pod, 1);
      node.pods = pods;
    }
  }

  add(pod: Pod): void {
    this.move(pod, 1);
    if (!takeOut(this.removed, pod)) this.added.push(pod);
  }

  remove(pod: Pod): void {
    this.move(pod, -1);
    if (!takeOut(this.added, pod)) this.removed.push(pod);
  }

  private move(pod: Pod, sign: 1 | -1): void {
    const { node, observer } = this;
    if (sign === 1) node.pods.push(pod);
    else takeOut(node.pods, pod);
    observer.cluster.nodes.resources.account(node, pod, sign);
    // Like kube-scheduler, this moves a spread count even for a terminating pod, which was never in it.
    for (const tally of observer.tallies) tally.apply(node, pod.shape, sign, sign);
  }
}

/** Does not keep the order. */
function takeOut(pods: Pod[], pod: Pod): boolean {
  const place = pods.lastIndexOf(pod);
  const last = place < 0 ? undefined : pods.pop();
  if (last && place < pods.length) pods[place] = last;
  return place >= 0;
}
