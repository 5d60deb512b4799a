import { groupBy } from '../../engine/base/collections.js';
import type { WorkloadFit } from '../../engine/contract/fit.js';
import { listed, number, workloadName } from '../output/words.js';

export interface LikeWorkloads {
  /** Stands for all of them. */
  readonly first: WorkloadFit;
  readonly size: number;
  readonly title: string;
}

/** Workloads that fare alike, for the same reasons, are told once. The wide output tells each. */
export function likeWorkloads(workloads: readonly WorkloadFit[], isWide: boolean): LikeWorkloads[] {
  const groups = groupBy(workloads, (each) => (isWide || each.preemptions.length > 0 ? each : fateOf(each)));
  return [...groups.values()].flatMap((group) => {
    const [first] = group;
    if (first === undefined) return [];
    const names = listed(
      group.map(({ name }) => name),
      2,
    );
    const title = `${number(group.length)} ${first.kind}s in ${first.namespace} (${names})`;
    return { first, size: group.length, title: group.length === 1 ? workloadName(first) : title };
  });
}

function fateOf(workload: WorkloadFit): string {
  const { kind, namespace, name, operation, requested, placed, withoutIp, message, rollout, nodes, hints } = workload;
  const fails = placed - withoutIp < requested;
  // Those that run are listed by name, and those that fail are alike only if every node's figures are.
  const causes = fails ? [message, rollout?.cause, nodes.map(({ reasons }) => reasons)] : name;
  const codes = hints.map(({ code }) => code);
  return JSON.stringify([kind, namespace, operation, requested, placed, withoutIp, codes, causes]);
}
