import { describe, expect, it } from '@jest/globals';
import { Lab, manifestOf } from '../../support/engine.js';
import { daemonSet, deployment, job, node, pod, quota, type Raw, running } from '../../support/objects.js';

type Changes = NonNullable<NonNullable<Parameters<Lab['fit']>[1]>['changes']>;

const labWith = (...objects: (Raw | Raw[])[]) =>
  Lab.of([node('a', { labels: { pool: 'x' } }), node('b', { labels: { pool: 'y' } }), ...objects]);

/** The whole cores that are free on each node that takes a pod. */
function freeCores(lab: Lab, changes: Changes) {
  const tolerations = [{ operator: 'Exists' }];
  const { placements } = lab.fit(deployment('probe', { replicas: 50, cpu: '1', spec: { tolerations } }), { changes });
  return Object.fromEntries(placements.map(({ node, replicas }) => [node, replicas]));
}

describe('changes', () => {
  const onX = { nodeSelector: { pool: 'x' } };
  const web = running(deployment('web', { cpu: '1' }), ['a']);
  const agent = running(daemonSet('agent', { cpu: '1', spec: onX }), ['a']);
  const workload = { name: 'web' };
  const evicting = { key: 'out', effect: 'NoExecute' as const };

  it.each<[string, (Raw | Raw[])[], Changes, object]>([
    ['a copy gets DaemonSet pods only', [web, agent], [{ addNodes: { like: 'a' } }], { a: 2, b: 4, 'new-a-0001': 3 }],
    ["a removed node's pods move", [web, agent], [{ removeNode: { node: 'a' } }], { b: 3 }],
    [
      'relabelling moves DaemonSet pods and no others',
      [running(deployment('web', { cpu: '2', spec: onX }), ['a']), agent],
      [{ label: { node: 'a', remove: ['pool'] } }, { label: { selector: 'pool=y', set: { pool: 'x' } } }],
      { a: 2, b: 3 },
    ],
    ['NoExecute moves pods', [web], [{ taint: { node: 'a', add: [evicting] } }], { a: 4, b: 3 }],
    [
      'NoSchedule moves none',
      [web],
      [{ taint: { node: 'a', add: [{ key: 'out', effect: 'NoSchedule' }] } }],
      { a: 3, b: 4 },
    ],
    ['max pods caps the slots', [web], [{ setMaxPods: { selector: 'pool', maxPods: 2 } }], { a: 1, b: 2 }],
    ['scaling up takes room', [web], [{ scale: { workload, replicas: 4 } }], { a: 2, b: 2 }],
    ['scaling down frees it', [web], [{ scale: { workload, replicas: 0 } }], { a: 4, b: 4 }],
    ['deleting frees it', [web], [{ deleteWorkload: { workload } }], { a: 4, b: 4 }],
    [
      'a bare pod can be deleted',
      [pod('bare', { on: 'a', cpu: '1' })],
      [{ deleteWorkload: { workload: { kind: 'Pod', name: 'bare' } } }],
      { a: 4, b: 4 },
    ],
    [
      'what is applied can be scaled next',
      [],
      [{ apply: { manifest: manifestOf(deployment('web', { cpu: '1' })) } }, { scale: { workload, replicas: 2 } }],
      { a: 3, b: 3 },
    ],
    [
      'a Pending pod takes the room that opens',
      [running(deployment('web', { cpu: '4' }), ['a', 'b']), pod('waiting', { cpu: '3' })],
      [{ addNodes: { like: 'b' } }],
      { 'new-b-0001': 1 },
    ],
  ])('%s', async (_, objects, changes, free) => {
    expect(freeCores(await labWith(...objects), changes)).toEqual(free);
  });

  it('cordons, uncordons and untaints', async () => {
    const lab = await labWith(
      node('c', { spec: { unschedulable: true, taints: [{ key: 'out', effect: 'NoSchedule' }] } }),
    );
    const changes = [
      { cordon: { selector: 'pool' } },
      { uncordon: { node: 'c' } },
      { taint: { node: 'c', remove: ['out'] } },
    ];
    const { nodes } = lab.fit(pod('web'), { changes });
    expect(nodes.filter(({ feasible }) => feasible).map(({ name }) => name)).toEqual(['c']);
  });

  it.each<[string, Changes]>([
    ['raised', [{ apply: { manifest: manifestOf(quota('team', { pods: '3' }, {}, 'shop')) } }]],
    ['freed', [{ deleteWorkload: { workload: { kind: 'Pod', namespace: 'shop', name: 'idle' } } }]],
  ])('lets a controller make the pods that a quota refused, once that is %s', async (_, changes) => {
    const lab = await labWith(
      quota('team', { pods: '2' }, {}, 'shop'),
      pod('idle', { namespace: 'shop', on: 'a' }),
      running(deployment('web', { namespace: 'shop', replicas: 2, cpu: '2' }), ['a']),
    );
    expect(freeCores(lab, changes)).toEqual({ a: 2, b: 2 });
  });

  it('gives new nodes DaemonSet pods from a dump that lists no DaemonSets', async () => {
    const lab = await Lab.of([node('a', { labels: { pool: 'x' } }), agent.slice(1)], { kinds: 'seen' });
    expect(freeCores(lab, [{ addNodes: { like: 'a' } }])).toEqual({ a: 3, 'new-a-0001': 3 });
  });

  it('warns where a change leaves pods of its own without a node', async () => {
    const { warnings } = (await labWith(web)).fit(pod('small'), { changes: [{ scale: { workload, replicas: 10 } }] });
    expect(warnings).toContainEqual(
      expect.objectContaining({ code: 'CHANGE_LEAVES_PODS_PENDING', subject: 'Deployment default/web' }),
    );
  });

  it('leaves nothing behind for the next question', async () => {
    const lab = await labWith(web, agent);
    const before = lab.fit(pod('small'));
    freeCores(lab, [{ addNodes: { like: 'a' } }, { removeNode: { node: 'a' } }, { deleteWorkload: { workload } }]);
    expect(lab.fit(pod('small'))).toEqual(before);
  });

  it.each<[Changes[number], string, string]>([
    [{ cordon: { node: 'z' } }, 'NODE_NOT_FOUND', 'cordon.node'],
    [{ cordon: { selector: 'pool=z' } }, 'NODE_NOT_FOUND', 'cordon.selector'],
    [{ cordon: { selector: 'pool=(' } }, 'INVALID_SELECTOR', 'cordon.selector'],
    [{ removeNode: {} }, 'INVALID_REQUEST', 'removeNode'],
    [{ removeNode: { node: 'a', selector: 'pool' } }, 'INVALID_REQUEST', 'removeNode'],
    [{ addNodes: { like: 'z' } }, 'NODE_NOT_FOUND', 'addNodes.like'],
    [{ addNodes: {} }, 'INVALID_CHANGE', 'addNodes'],
    [{ scale: { workload: { name: 'z' }, replicas: 1 } }, 'WORKLOAD_NOT_FOUND', 'scale.workload'],
    [{ scale: { workload: { kind: 'DaemonSet', name: 'agent' }, replicas: 1 } }, 'INVALID_REQUEST', 'scale.workload'],
    [{ scale: { workload, replicas: 1e6 } }, 'TOO_MANY_REPLICAS', 'scale.replicas'],
    [{ deleteWorkload: { workload: { name: 'z' } } }, 'WORKLOAD_NOT_FOUND', 'deleteWorkload.workload'],
    [{ apply: { manifest: '' } }, 'EMPTY_MANIFEST', 'apply.manifest'],
  ])('refuses %j', async (change, code, path) => {
    const lab = await labWith(web, agent, running(job('batch'), ['a']));
    expect(() => lab.fit(pod('small'), { changes: [{ uncordon: { node: 'a' } }, change] })).toThrow(
      expect.objectContaining({ code, errors: [expect.objectContaining({ path: `changes[1].${path}` })] }),
    );
  });
});
