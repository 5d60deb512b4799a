import { spawnSync } from 'node:child_process';
import { describe, expect, it } from '@jest/globals';
import type { Change } from '../../../src/engine/contract/changes.js';
import type { ConsolidateAnswer } from '../../../src/engine/contract/consolidate.js';
import { consolidateRequest } from '../../../src/engine/contract/consolidate.js';
import { ask } from '../../../src/engine/index.js';
import { Lab, manifestOf, warningCodes } from '../../support/engine.js';
import { apart, budget, daemonSet, deployment, node, pod, type Raw, running, spread } from '../../support/objects.js';

const sized = (name: string, cpu: number, hourlyPrice: number) => {
  const allocatable = { cpu: String(cpu), memory: `${4 * cpu}Gi`, pods: '110' };
  return { name, capacity: allocatable, allocatable, hourlyPrice };
};
const SETTINGS = {
  instanceTypes: [sized('small', 2, 0.11), sized('large', 8, 0.4)],
  nodePools: [{ name: 'general', selector: 'pool=general' }],
};
const NAMES = ['a', 'b', 'c', 'd'];
const large = (name: string, zone?: string) =>
  node(name, {
    cpu: '8',
    memory: '32Gi',
    zone,
    labels: { pool: 'general', 'node.kubernetes.io/instance-type': 'large' },
  });
const web = (cpu: string, spec?: object) => running(deployment('web', { cpu, spec }), NAMES);
const labOf = (objects: (Raw | Raw[])[], settings: object = SETTINGS) => Lab.of(objects, { settings, solver: true });
const fourNodes = (...objects: (Raw | Raw[])[]) => labOf([NAMES.map((name) => large(name)), ...objects]);
const reasons = ({ nodesKept }: ConsolidateAnswer) => Object.fromEntries(nodesKept.map((it) => [it.name, it.reason]));

describe('consolidate', () => {
  it('finds the cheapest mix, whose drain completes and recovers', async () => {
    const lab = await fourNodes(web('1800m'), running(deployment('api', { cpu: '1500m' }), ['a']));
    const answer = lab.ask('consolidate', {});
    expect(answer).toMatchObject({
      outcome: 'PLANNED',
      hourlyCostBefore: 1.6,
      hourlyCostAfter: 0.51,
      hourlyCostLowerBound: 0.51,
      hourlySavings: 1.09,
      nodesAdded: [{ pool: 'general', instanceType: 'small', hourlyPrice: 0.11 }],
      nodesKept: [
        { name: 'a', reason: 'ROOM_NEEDED', message: expect.stringContaining('and 4 more would need 8.7 of cpu') },
      ],
    });
    const drain = lab.ask('drain', { nodes: answer.nodesRemoved, changes: answer.changes as Change[] });
    expect(drain).toMatchObject({ outcome: 'COMPLETED', recovered: true });
  });

  it('gives the steps in order, with their commands and worst availability', async () => {
    const agent = running(daemonSet('agent', { cpu: '100m' }), NAMES);
    const lab = await fourNodes(web('1'), agent, budget('web', { maxUnavailable: 1 }));
    const { steps, command, outages } = lab.ask('consolidate', { candidates: [], context: 'my prod' });
    expect(steps.map(({ action }) => action)).toEqual(['CORDON', 'DRAIN', 'DRAIN', 'DRAIN', 'DELETE']);
    expect(steps[1]).toMatchObject({ nodes: ['b'], podsMoved: 1, worstAvailability: { initialReady: 4, minReady: 3 } });
    expect(steps[1]?.commands).toContain("  kubectl '--context=my prod' drain b --ignore-daemonsets || exit");
    expect(command).toMatch(/cordon b c d[^]*drain d[^]*pending_at_most 0[^]*delete node b c d/);
    expect(outages).toEqual([]);
  });

  it('adds no more nodes than it needs where they are free', async () => {
    const answer = (await fourNodes(web('1'))).ask('consolidate', {
      candidates: [{ instanceType: 'small', hourlyPrice: 0 }],
    });
    expect(answer.hourlyCostAfter).toBe(0);
    expect(answer.nodesAfter).toBeLessThanOrEqual(3);
  });

  it('saves nodes where there are no prices', async () => {
    const answer = (await labOf([NAMES.map((name) => node(name)), web('1500m')], {})).ask('consolidate', {});
    expect(answer).toMatchObject({ objective: 'NODES', nodesAfter: 2, nodesLowerBound: 2, hourlyCostLowerBound: null });
  });

  it('says why each node stays', async () => {
    const lab = await fourNodes(
      node('boss', { labels: { 'node-role.kubernetes.io/control-plane': '' } }),
      pod('bare', { on: 'a' }),
      running(deployment('db'), ['b']),
      budget('db', { minAvailable: 1 }),
    );
    const answer = lab.ask('consolidate', { protectedNodes: ['c'] });
    expect(reasons(answer)).toEqual({ a: 'DRAIN_BLOCKED', b: 'DRAIN_BLOCKED', c: 'PROTECTED', boss: 'CONTROL_PLANE' });
    expect(answer.nodesKept[1]?.message).toContain('budget default/db');
    expect(lab.ask('consolidate', { force: true }).lostPods).toEqual(['default/bare']);
  });

  it('keeps to a selector, and to the minimum of a pool', async () => {
    const lab = await fourNodes(web('100m'));
    expect(lab.ask('consolidate', { selector: 'kubernetes.io/hostname=b' }).nodesRemoved).toEqual(['b']);
    const answer = lab.ask('consolidate', { minNodes: [{ pool: 'general', nodes: 3 }], candidates: [] });
    expect(Object.values(reasons(answer))).toEqual(['POOL_MINIMUM', 'POOL_MINIMUM', 'POOL_MINIMUM']);
  });

  it('gives replicas that keep apart a node each, in the bound too', async () => {
    const answer = (await fourNodes(web('100m', apart('web')))).ask('consolidate', {});
    expect(answer).toMatchObject({ hourlyCostAfter: 0.44, hourlyCostLowerBound: 0.44 });
  });

  it('does not empty a zone that a spread needs, although the sums would', async () => {
    const nodes = NAMES.map((name, i) => large(name, `zone-${i % 2}`));
    const answer = (await labOf([nodes, web('100m', spread('web'))])).ask('consolidate', { candidates: [] });
    expect(answer).toMatchObject({ nodesAfter: 2, hourlyCostLowerBound: 0.4 });
    expect(Object.values(reasons(answer))).toEqual(['NO_ROOM', 'NO_ROOM']);
  });

  it.each([
    [{ surviving: ['NODE' as const] }, 2],
    [{ surviving: ['ZONE' as const] }, 2],
    [{ surviving: ['PEAK' as const], peak: { multiplier: 5 } }, 3],
    [{}, 1],
  ])('keeps what %j needs', async (request, nodesAfter) => {
    const lab = await labOf([NAMES.map((name, i) => large(name, `zone-${i % 2}`)), web('1')]);
    expect(lab.ask('consolidate', { ...request, candidates: [] })).toMatchObject({ nodesAfter, message: null });
  });

  it('names a constraint that nothing meets, and adds nodes where that meets it', async () => {
    const lab = await fourNodes(web('7'));
    const message = expect.stringContaining('strands Deployment default/web');
    const unmet = lab.ask('consolidate', { surviving: ['NODE'], candidates: [] });
    expect(unmet).toMatchObject({ outcome: 'CONSTRAINT_UNMET', message, nodesRemoved: [], steps: [] });
    const met = lab.ask('consolidate', { surviving: ['NODE'] });
    expect(met).toMatchObject({ outcome: 'PLANNED', message, hourlyCostAfter: 2, hourlyCostLowerBound: 2 });
  });

  it.each([
    [{ pools: ['genral'] }, /pools\[0\].*no pool "genral"/],
    [{ protectedNodes: ['z'] }, /protectedNodes\[0\].*no node "z"/],
    [{ minNodes: [{ pool: 'general', nodes: 9 }] }, /minNodes\[0\].*only 4 nodes/],
    [{ candidates: [{ instanceType: 'huge' }] }, /candidates\[0\].*huge/],
    [{ candidates: [{ instanceType: 'small', hourlyPrice: -1 }] }, /hourlyPrice/],
    [{ surviving: ['ZONE' as const] }, /surviving.*no label/],
    [{ peak: { multiplier: 2 } }, /peak.*Needs PEAK/],
    [{ podSelector: 'app=web' }, /podSelector/],
  ])('refuses %j', async (request, message) => {
    const lab = await fourNodes(web('1'));
    expect(() => lab.ask('consolidate', request)).toThrow(message);
  });

  it('gives a proved plan wherever it is stopped', async () => {
    const lab = await labOf([NAMES.map((name, i) => large(name, `zone-${i % 2}`)), web('100m', spread('web'))]);
    const outcomes = new Set<string>();
    for (let deadline = 1; !outcomes.has('PLANNED false'); deadline++) {
      let ticks = 0;
      const host = { ...lab.host, now: () => ticks++, deadline };
      const answer = ask(lab.cluster, 'consolidate', consolidateRequest.parse({}), host);
      outcomes.add(`${answer.outcome} ${answer.stopped}`);
      expect(warningCodes(answer).includes('SEARCH_STOPPED')).toBe(answer.stopped);
      expect(answer.nodesKept.length + answer.nodesRemoved.length).toBe(4);
      if (answer.outcome !== 'PLANNED') continue;
      const drain = lab.ask('drain', { nodes: answer.nodesRemoved, changes: answer.changes as Change[] });
      expect(drain).toMatchObject({ outcome: 'COMPLETED', recovered: true });
    }
    expect([...outcomes]).toEqual(['NO_SAVING true', 'PLANNED true', 'PLANNED false']);
  });
});

describe('the way there', () => {
  const timing = { podStartupSeconds: 60, podShutdownSeconds: 1 };
  const ontoA = { protectedNodes: ['a'], candidates: [], timing };
  const dnsOn = (...nodes: string[]) => running(deployment('dns', { cpu: '100m' }), nodes);
  const waits = ({ steps }: ConsolidateAnswer) =>
    steps.filter(({ awaited }) => awaited.length > 0).map(({ nodes, podsMovedFirst }) => [...nodes, ...podsMovedFirst]);

  it('waits for a replacement before it drains the last replica, where one drain of all nodes would not', async () => {
    const lab = await fourNodes(dnsOn('b', 'c'));
    const answer = lab.ask('consolidate', ontoA);
    expect(lab.ask('drain', { nodes: answer.nodesRemoved, timing }).workloads).toMatchObject([{ minReady: 0 }]);
    expect([answer.nodesAfter, answer.outages, waits(answer)]).toEqual([1, [], [['c']]]);
    expect(answer.steps.find(({ nodes }) => nodes.join() === 'c')?.startedAtSeconds).toBeGreaterThanOrEqual(60);
    expect(answer.command).toMatch(
      /drain b [^]*wait_until ready_elsewhere app=dns default c \|\| exit\n *kubectl drain c /,
    );
  });

  it('has that wait in the script although pods start quickly, and none where a budget does it', async () => {
    const quick = { ...ontoA, timing: { podStartupSeconds: 1, podShutdownSeconds: 30 } };
    expect(waits((await fourNodes(dnsOn('b', 'c'))).ask('consolidate', quick))).toEqual([['c']]);
    const budgeted = await fourNodes(dnsOn('b', 'c'), budget('dns', { maxUnavailable: 1 }));
    expect(waits(budgeted.ask('consolidate', ontoA))).toEqual([]);
  });

  it('sends one replica ahead where a node has them all', async () => {
    const answer = (await fourNodes(dnsOn('b', 'b'))).ask('consolidate', ontoA);
    expect([answer.outages, waits(answer)]).toEqual([[], [['b', 'default/dns-1']]]);
    expect(answer.command).toMatch(
      /cordon [^]*kubectl delete pod dns-1 --namespace=default[^]*ready_elsewhere app=dns/,
    );
  });

  it('keeps the node of a single replica rather than another, and names the outage where that costs more', async () => {
    const lab = await fourNodes(running(deployment('web', { cpu: '100m' }), ['a', 'a', 'a', 'b']), dnsOn('d'));
    expect(lab.ask('consolidate', { candidates: [] })).toMatchObject({ nodesKept: [{ name: 'd' }], outages: [] });
    expect(lab.ask('consolidate', ontoA).outages).toMatchObject([{ name: 'dns' }]);
  });

  it("keeps the node of the cluster's only DNS pod, until that has a second", async () => {
    const lab = await fourNodes(running(deployment('coredns', { namespace: 'kube-system' }), ['d']));
    expect(reasons(lab.ask('consolidate', ontoA))).toEqual({ a: 'PROTECTED', d: 'ONLY_DNS_POD' });
    const changes = [{ scale: { workload: { namespace: 'kube-system', name: 'coredns' }, replicas: 2 } }];
    expect(lab.ask('consolidate', { ...ontoA, changes })).toMatchObject({ nodesAfter: 1, outages: [] });
  });

  it('has a script that drains only once a pod elsewhere is Ready and not terminating', async () => {
    const { steps } = (await fourNodes(dnsOn('b', 'c'))).ask('consolidate', ontoA);
    const script = steps.find(({ awaited }) => awaited.length > 0)?.commands.join('\n');
    const outputWith = (rows: string): string => {
      const kubectl = `kubectl() { if [ "$1" = get ]; then printf '${rows}'; else echo "$*"; fi; }`;
      return spawnSync('sh', ['-c', `${kubectl}\nSTOWAGE_WAIT_SECONDS=0\n${script}`], { encoding: 'utf8' }).stdout;
    };
    expect(outputWith('False\\nTrue\\n')).toBe('drain c --ignore-daemonsets\n');
    expect(outputWith('False\\n2026-01-01T00:00:00ZTrue\\n')).toBe('');
  });

  it('warns of a pool or zone that it empties', async () => {
    const nodePools = [...SETTINGS.nodePools, { name: 'batch', selector: 'pool=batch', hourlyPrice: 1 }];
    const idle = node('idle', { zone: 'far', labels: { pool: 'batch' } });
    const lab = await labOf([NAMES.map((name) => large(name, 'near')), idle, web('1')], { ...SETTINGS, nodePools });
    expect(lab.ask('consolidate', {}).warnings).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ code: 'POOL_EMPTIED', subject: 'batch', severity: 'WARNING' }),
        expect.objectContaining({ code: 'ZONE_EMPTIED', message: expect.stringContaining('far') }),
      ]),
    );
    const kept = lab.ask('consolidate', { minNodes: [{ pool: 'batch', nodes: 1 }] });
    expect(kept.warnings.map(({ subject }) => subject)).not.toContain('batch');
  });
});

describe('scale-up', () => {
  it('mixes types where that is cheaper than any one', async () => {
    const lab = await labOf([large('a'), running(deployment('old', { cpu: '8' }), ['a'])]);
    const { options } = lab.ask('scaleUp', { manifest: manifestOf(deployment('new', { cpu: '1', replicas: 9 })) });
    expect(options.map(({ hourlyPrice }) => hourlyPrice).slice(0, 2)).toEqual([0.51, 0.55]);
    const changes = options[0]?.changes as Change[];
    expect(lab.fit(deployment('new', { cpu: '1', replicas: 9 }), { changes }).fits).toBe(true);
  });
});
