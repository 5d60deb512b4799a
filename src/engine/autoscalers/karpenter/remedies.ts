import { formatQuantity } from '../../base/quantity.js';
import type { Fix } from '../../contract/common.js';
import type { KarpenterNodePool, NodeRequirement } from '../../kubernetes/custom/karpenter.js';
import { formatTaint } from '../../kubernetes/taints.js';
import type { Cluster } from '../../model/cluster.js';
import type { Pod } from '../../model/pod.js';
import { refusalOf } from '../../simulation/scaling/launches.js';
import type { Config } from './config.js';
import { shareOf } from './limits.js';
import { barringTaint, nodeTermsOf } from './needs.js';
import type { Pool } from './pool.js';
import { Requirement } from './requirement.js';
import { conflictOf, type Requirements } from './requirements.js';
import { requestsOf } from './template.js';

type Spec = KarpenterNodePool['spec'];

/** Nodes hold more than their pods ask for, so a limit is tried with this much of their requests on top. */
const MARGINS = [1.1, 1.5, 2, 4, 16];
const GIB = 2 ** 30;

export function reapplying(description: string, { object, name }: Pool, edits: Spec): Fix {
  const manifest = {
    apiVersion: object.apiVersion,
    kind: 'NodePool',
    metadata: { name },
    spec: { ...object.spec, ...edits },
  };
  return { description, request: { changes: [{ apply: { manifest: JSON.stringify(manifest) } }] } };
}

export function withFlag(flag: string): Fix {
  return { description: `Run Karpenter with ${flag}.`, request: { changes: [{ setAutoscaler: { flags: [flag] } }] } };
}

function withTemplate(description: string, pool: Pool, edits: Pool['template']): Fix {
  return reapplying(description, pool, {
    template: { ...pool.object.spec.template, spec: { ...pool.template, ...edits } },
  });
}

/** In whole cores, GiB or pieces. */
function roundedUp(resource: string, units: number): string {
  if (!/memory|storage/.test(resource)) return String(Math.ceil(resource === 'cpu' ? units / 1000 : units));
  return formatQuantity(BigInt(Math.ceil(units / GIB)) * BigInt(GIB) * 1000n, 'binary');
}

function higherLimits(cluster: Cluster, config: Config, pool: Pool, { workload }: Pod): Fix[] {
  const waiting = [...cluster.pending].filter((pod) => pod.simulated || pod.workload === workload);
  const wanted = requestsOf(waiting.map(({ shape }) => shape));
  const members = cluster.nodes.all.filter((node) => config.poolOf(node) === pool);
  const fixes = MARGINS.flatMap((margin) => {
    const raised = [...pool.limits].flatMap(([resource, limit]) => {
      const used = members.reduce((sum, node) => sum + shareOf(node, resource), 0);
      // Pods that ask for little of a resource still get a node's worth of it.
      const more = Math.max(
        (wanted.get(resource) ?? 0) * margin,
        (used / Math.max(1, members.length)) * Math.floor(margin - 0.5),
      );
      const needed = used + (resource === 'nodes' ? Math.floor(margin) : more);
      return needed > limit ? [[resource, roundedUp(resource, needed)] as const] : [];
    });
    if (raised.length === 0) return [];
    const description = `Raise the limits of the NodePool ${pool.name} to ${raised.map((it) => it.join(': ')).join(', ')}.`;
    return reapplying(description, pool, { limits: { ...pool.object.spec.limits, ...Object.fromEntries(raised) } });
  });
  const distinct = new Map(fixes.map((fix) => [fix.description, fix]));
  return [
    ...distinct.values(),
    reapplying(`Remove the limits of the NodePool ${pool.name}.`, pool, { limits: undefined }),
  ];
}

/** The pool's requirements, with room for the values that the pod asks for. */
function widened(config: Config, pool: Pool, wanted: Requirements): Fix[] {
  const { isWellKnown } = config.offerTo(pool);
  const unmet = [...wanted.values()].filter((it) =>
    conflictOf(pool.requirements, new Map([[it.key, it]]), isWellKnown),
  );
  if (unmet.length === 0 || unmet.some(({ key, isComplement }) => isComplement || key in pool.labels)) return [];
  const requirements = pool.template.requirements ?? [];
  const wider = unmet.map(({ key, values }): NodeRequirement => {
    const allowed = pool.requirements.get(key);
    return { key, operator: 'In', values: [...(allowed?.isComplement === false ? allowed.values : []), ...values] };
  });
  const others = requirements.filter((it) => !unmet.some(({ key }) => key === Requirement.of(it).key));
  const description = `Let the NodePool ${pool.name} launch nodes with ${unmet.join(' and ')}.`;
  return [withTemplate(description, pool, { requirements: [...others, ...wider] })];
}

/** One for each requirement on the type, any of which may be what rules out those that are large enough. */
function withoutOne(config: Config, pool: Pool): Fix[][] {
  const requirements = pool.template.requirements ?? [];
  const keys = config
    .offerTo(pool)
    .onTypes(pool.requirements)
    .flatMap(({ key }) => (/\/(os|arch)$/.test(key) ? [] : key));
  return keys.map((key) => [
    withTemplate(`Drop the requirement on ${key} from the NodePool ${pool.name}.`, pool, {
      requirements: requirements.filter((it) => Requirement.of(it).key !== key),
    }),
  ]);
}

/** Changes to the NodePools or the flags that answer what Karpenter said of the pod, the least drastic first. */
export function remediesFor(cluster: Cluster, config: Config, pod: Pod): Fix[][] {
  const refusal = refusalOf(cluster, pod) ?? '';
  const { spec } = pod.shape;
  const pools = config.pools.filter((pool) => pool.launches);
  const tolerated = pools.filter(({ taints }) => barringTaint(spec.tolerations, taints) === undefined);
  const untainted = pools.flatMap((pool) => {
    const taint = barringTaint(spec.tolerations, pool.taints);
    if (taint === undefined) return [];
    const description = `Tolerate the taint ${formatTaint(taint)}, or take it off the NodePool ${pool.name}.`;
    return [[withTemplate(description, pool, { taints: pool.taints.filter((it) => it !== taint) })]];
  });
  return [
    ...tolerated.flatMap((pool) =>
      refusal.includes(`(NodePool=${pool.name})`) ? [higherLimits(cluster, config, pool, pod)] : [],
    ),
    ...(refusal.includes('minValues requirement') ? [[withFlag('--min-values-policy=BestEffort')]] : []),
    ...tolerated.flatMap((pool) => nodeTermsOf(spec).map((term) => widened(config, pool, term))),
    ...(refusal.includes('no instance type') ? tolerated.flatMap((pool) => withoutOne(config, pool)) : []),
    ...untainted,
  ];
}
