import { describe, expect, it } from '@jest/globals';
import { withFix } from '../../../src/engine/contract/common.js';
import { Lab } from '../../support/engine.js';
import { apart, budget, daemonSet, deployment, node, pod, running } from '../../support/objects.js';

const timing = { podStartupSeconds: 7, podShutdownSeconds: 2 };
const upgrade = (lab, request = {}) =>
  lab.ask('upgrade', { selector: 'kubernetes.io/hostname', nodeAwaySeconds: 100, timing, ...request });
const nodes = (names) => [...names].map((name) => node(name));
const times = (answer, type) => answer.timeline.filter((it) => it.type === type).map((it) => [it.node, it.atSeconds]);
const order = (answer) => answer.waves.map((wave) => wave.nodes.join(''));

describe('in place', () => {
  it('drains each node, waits for it, and uncordons it', async () => {
    const lab = await Lab.of([nodes('ab'), running(deployment('web', { cpu: '1' }), ['a', 'b'])]);
    const answer = upgrade(lab, { keepOrder: true });
    expect(answer).toMatchObject({ outcome: 'COMPLETED', durationSeconds: 206, recovered: true, firstBlocker: null });
    expect(answer.waves[0]).toEqual({
      nodes: ['a'],
      addedNodes: [],
      startedAtSeconds: 0,
      endedAtSeconds: 103,
      commands: expect.arrayContaining(['  kubectl drain a || exit', '  kubectl uncordon a || exit']),
    });
    expect(answer.moves).toMatchObject([
      { pod: 'default/web-0', moves: 2, nodes: ['a', 'b', 'a'] },
      { pod: 'default/web-1', moves: 1, nodes: ['b', 'a'] },
    ]);
    expect(answer.workloads).toMatchObject([{ name: 'web', minReady: 0, finalReady: 2, downtimeSeconds: 7 }]);
  });

  it("restarts a returning node's DaemonSet pod, and counts it as no move", async () => {
    const lab = await Lab.of([nodes('ab'), running(daemonSet('agent'), ['a', 'b'])]);
    const answer = upgrade(lab, { ignoreDaemonSets: true, nodeAwaySeconds: 900 });
    expect(times(answer, 'POD_READY')).toEqual([
      ['a', 907],
      ['b', 1807],
    ]);
    expect(answer).toMatchObject({ totalMoves: 0, workloads: [] });
  });

  it('reports the downtime of a pod that the selector leaves on the node', async () => {
    const lab = await Lab.of([nodes('ab'), running(deployment('web'), ['a'])]);
    const request = { selector: undefined, nodes: ['a'], podSelector: 'app=other' };
    expect(upgrade(lab, request).workloads).toMatchObject([{ name: 'web', downtimeSeconds: 107 }]);
    expect(times(upgrade(lab, { ...request, nodeAwaySeconds: 600 }), 'POD_READY')).toEqual([['b', 357]]);
  });

  it('leaves a node cordoned that someone had cordoned', async () => {
    const answer = upgrade(await Lab.of([node('a', { spec: { unschedulable: true } }), node('b')]));
    expect(times(answer, 'NODE_UNCORDONED')).toEqual([['b', 200]]);
    expect(answer.command).not.toContain('uncordon a');
  });

  it('brings a spare node for a surge, and drains it last', async () => {
    const web = running(deployment('web', { spec: apart('web') }), ['a', 'b']);
    const lab = await Lab.of([nodes('ab'), web, budget('web', { minAvailable: 1 })]);
    const answer = upgrade(lab, { maxUnavailable: 0, maxSurge: 1 });
    expect(order(answer)).toEqual(['a', 'b', 'a-surge']);
    expect(answer.waves[0]?.addedNodes).toEqual(['a-surge']);
    expect(answer.waves[2]?.commands).toContain('  kubectl delete node -l upgrade-spare=1 || exit');
    expect(answer).toMatchObject({
      outcome: 'COMPLETED',
      recovered: true,
      workloads: [{ minReady: 1, finalReady: 2 }],
    });
  });
});

describe('by replacement', () => {
  const cluster = () =>
    Lab.of([
      nodes('abc'),
      running(deployment('web', { cpu: '3' }), [...'abc']),
      running(daemonSet('agent'), [...'abc']),
    ]);
  const request = { strategy: 'REPLACE', ignoreDaemonSets: true };

  it('adds the surge before the drain and the rest after it, each with its DaemonSet pods', async () => {
    const answer = upgrade(await cluster(), { ...request, maxUnavailable: 1, maxSurge: 1, keepOrder: true });
    expect(order(answer)).toEqual(['ab', 'c']);
    expect(times(answer, 'NODE_ADDED')).toEqual([
      ['a-new', 100],
      ['b-new', 203],
      ['c-new', 303],
    ]);
    expect(times(answer, 'NODE_REMOVED')).toEqual([
      ['a', 103],
      ['b', 103],
      ['c', 306],
    ]);
    const agents = answer.timeline.filter((it) => it.type === 'POD_READY' && it.workload?.name === 'agent');
    expect(agents.map((it) => it.node)).toEqual(['a-new', 'b-new', 'c-new']);
    expect(answer).toMatchObject({ durationSeconds: 306, recovered: true, totalMoves: 3 });
  });

  it('leaves a full cluster short of a replica for as long as a node is away, unless it surges', async () => {
    const lab = await cluster();
    expect(times(upgrade(lab, request), 'POD_UNSCHEDULABLE')).toHaveLength(3);
    expect(times(upgrade(lab, { ...request, maxUnavailable: 0, maxSurge: 1 }), 'POD_UNSCHEDULABLE')).toEqual([]);
  });
});

describe('the order', () => {
  it('moves fewer pods than the order by name', async () => {
    const lab = await Lab.of([nodes('abc'), running(deployment('web', { cpu: '400m' }), [...'aaaaaabbbc'])]);
    const [planned, byName] = [upgrade(lab), upgrade(lab, { keepOrder: true })];
    expect(order(planned)).toEqual(['c', 'b', 'a']);
    expect(planned.totalMoves).toBeLessThan(byName.totalMoves);
  });

  it('moves fewer still if the waiting nodes are tainted', async () => {
    const apps = [...'abcde'].map((on) => running(deployment(`app-${on}`, { cpu: '100m' }), [on, on, on, on]));
    const lab = await Lab.of([nodes('abcde'), ...apps]);
    const answer = upgrade(lab, { taintWaitingNodes: true });
    expect(answer.totalMoves).toBe(24);
    expect(upgrade(lab).totalMoves).toBeGreaterThan(24);
    expect(answer.command).toContain('kubectl taint nodes a b c d e upgrade-pending:PreferNoSchedule');
  });

  it("keeps a workload's replicas in different waves", async () => {
    const apps = [running(deployment('web'), ['a', 'b']), running(deployment('api'), ['c', 'd'])];
    const lab = await Lab.of([nodes('abcde'), ...apps]);
    const request = { selector: undefined, nodes: [...'abcd'], maxUnavailable: 2 };
    const lowest = (answer) => Math.min(...answer.workloads.map((it) => it.minReady));
    expect(lowest(upgrade(lab, { ...request, keepOrder: true }))).toBe(0);
    expect(lowest(upgrade(lab, request))).toBe(1);
  });

  it('completes where the order by name blocks', async () => {
    // Both replicas of db must leave a, and only b can make room for them, by handing its pods to c.
    const onDisk = { nodeSelector: { disk: 'ssd' } };
    const lab = await Lab.of([
      [...'ab'].map((name) => node(name, { labels: { disk: 'ssd' } })),
      node('c'),
      running(deployment('db', { cpu: '2', spec: onDisk }), ['a', 'a']),
      budget('db', { minAvailable: 1 }),
      running(deployment('web', { cpu: '1' }), [...'bbb']),
    ]);
    const request = { selector: 'disk=ssd' };
    const byName = upgrade(lab, { ...request, keepOrder: true });
    expect(byName).toMatchObject({ outcome: 'BLOCKED', durationSeconds: null });
    expect(byName.firstBlocker).toMatchObject({ code: 'REPLACEMENT_UNSCHEDULABLE', node: 'a', budget: 'default/db' });
    expect(byName.nodes[1]).toEqual({ name: 'b', outcome: 'BLOCKED', startedAtSeconds: null, endedAtSeconds: null });
    expect(upgrade(lab, request)).toMatchObject({ outcome: 'COMPLETED', waves: [{ nodes: ['b'] }, { nodes: ['a'] }] });
  });

  it('puts a node that can never be drained last', async () => {
    const web = running(deployment('web'), [...'bbcc']);
    const answer = upgrade(await Lab.of([nodes('abc'), pod('bare', { on: 'a' }), web]), { maxUnavailable: 2 });
    expect(order(answer).at(-1)).toBe('a');
    expect(answer).toMatchObject({ outcome: 'REFUSED', firstBlocker: { code: 'NO_CONTROLLER' } });
    expect(answer.nodes.map((it) => it.outcome)).toEqual(['COMPLETED', 'COMPLETED', 'REFUSED']);
  });
});

it.each(['IN_PLACE', 'REPLACE'])('gives a blocked upgrade (%s) a fix that lets it complete', async (strategy) => {
  const web = running(deployment('web'), ['a']);
  const lab = await Lab.of([nodes('abc'), web, budget('web', { minAvailable: 1 }), pod('bare', { on: 'b' })]);
  const { fix } = upgrade(lab, { strategy }).firstBlocker;
  expect(upgrade(lab, withFix({ strategy }, fix)).outcome).toBe('COMPLETED');
});

it('refuses waves of no nodes', async () => {
  const lab = await Lab.of([node('a')]);
  expect(() => upgrade(lab, { maxUnavailable: 0 })).toThrow('cannot both be 0');
});
