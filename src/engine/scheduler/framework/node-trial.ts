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
  private readonly steps: [Pod, 1 | -1][] = [];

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
      for (const [pod, sign] of trial.steps.reverse()) trial.move(pod, sign === 1 ? -1 : 1);
      node.pods = pods;
    }
  }

  add(pod: Pod): void {
    this.move(pod, 1);
    this.steps.push([pod, 1]);
  }

  remove(pod: Pod): void {
    this.move(pod, -1);
    const last = this.steps.at(-1);
    if (last?.[0] === pod && last[1] === 1) this.steps.pop();
    else this.steps.push([pod, -1]);
  }

  private move(pod: Pod, sign: 1 | -1): void {
    const { node, observer } = this;
    if (sign === 1) {
      node.pods.push(pod);
    } else {
      const place = node.pods.lastIndexOf(pod);
      const last = node.pods.pop();
      if (last && place < node.pods.length) node.pods[place] = last;
    }
    observer.cluster.nodes.resources.account(node, pod, sign);
    // Like kube-scheduler, this moves a spread count even for a terminating pod, which was never in it.
    for (const tally of observer.tallies) tally.apply(node, pod.shape, sign, sign);
  }
}
