import { describe, expect, it } from '@jest/globals';
import { Lab, warningCodes } from '../../support/engine.js';
import { deployment, HOST, node, type Raw, running } from '../../support/objects.js';
import { nodes, ownedBy, podOf, postgres, resource } from './support.js';

const budgetOn = (name: string, matchLabels: object, spec: object, rest: object = {}): Raw => ({
  ...resource('policy/v1', 'PodDisruptionBudget', name, { selector: { matchLabels }, ...spec }),
  ...rest,
});
const budgetFindings = (lab: Lab) =>
  lab
    .ask('findings', {})
    .findings.filter(({ code }) => code === 'BUDGET_ALLOWS_NO_DISRUPTION')
    .map(({ severity, fix }) => [severity, fix]);

describe("CloudNativePG's primary", () => {
  const roleOf = (role: string) => ({ 'cnpg.io/cluster': 'pg', 'cnpg.io/instanceRole': role });
  const labOf = (...places: string[]) =>
    Lab.of([
      nodes(4),
      places.map((on, i) =>
        podOf(postgres({}), `pg-${i + 1}`, 'postgres', '1', { on, labels: roleOf(i === 0 ? 'primary' : 'replica') }),
      ),
      budgetOn('pg-primary', roleOf('primary'), { minAvailable: 1 }),
      places.length > 2 ? [budgetOn('pg', roleOf('replica'), { minAvailable: 1 })] : [],
    ]);

  it('is switched over, and comes back under its name', async () => {
    const lab = await labOf('a', 'b', 'c');
    const answer = lab.drain('a');
    expect([answer.outcome, answer.recoveredAtSeconds, warningCodes(answer)]).toEqual([
      'COMPLETED',
      9,
      ['OPERATOR_LIFTS_BUDGET'],
    ]);
    expect(budgetFindings(lab)).toEqual([]);
  });

  it('waits for a replica on its own node to move first', async () => {
    const { outcome, workloads } = (await labOf('a', 'a', 'c')).drain('a');
    expect([outcome, workloads[0]?.minReady]).toEqual(['COMPLETED', 2]);
  });

  it('stays where it is the only instance, and no fix edits what the operator owns', async () => {
    const lab = await labOf('a');
    const { outcome, blockers } = lab.drain('a');
    expect([outcome, blockers[0]?.fix?.request]).toEqual(['BLOCKED', { disableEviction: true }]);
    expect(blockers[0]?.message).toContain('a replica to switch over to');
    expect(budgetFindings(lab)).toEqual([['ERROR', null]]);
  });
});

describe("Longhorn's instance managers", () => {
  const managers = ['a', 'b'].flatMap((on) => {
    const labels = { 'longhorn.io/component': 'instance-manager', 'longhorn.io/node': on };
    const owner = resource('longhorn.io/v1beta2', 'InstanceManager', `im-${on}`, {});
    return [
      podOf(owner, `im-${on}`, 'manager', '480m', { on, labels }),
      budgetOn(`im-${on}`, labels, { minAvailable: 1 }),
    ];
  });
  const roomIn = (lab: Lab, changes: object[]) =>
    lab.ask('headroom', { manifest: JSON.stringify(deployment('web', { cpu: '10m', memory: '1Mi' })), changes })
      .workloads[0]?.placements;

  it('let a drain through, and do not move', async () => {
    const lab = await Lab.of([nodes(2), managers]);
    const { outcome, recovered, timeline } = lab.drain('a');
    expect([outcome, recovered, timeline.filter(({ node }) => node === 'b')]).toEqual(['COMPLETED', true, []]);
    expect(budgetFindings(lab)).toEqual([]);
  });

  it('are back on a node that has been upgraded in place', async () => {
    const lab = await Lab.of([nodes(2), managers, running(deployment('web', { replicas: 1, cpu: '3600m' }), ['b'])]);
    // It ran beside a manager only by overcommitting, so it finds no room once both are back.
    const { outcome, recovered } = lab.ask('upgrade', { selector: '', maxSurge: 0, maxUnavailable: 1 });
    expect([outcome, recovered]).toEqual(['COMPLETED', false]);
  });

  it('take their room on a new node', async () => {
    const large = ['a', 'b'].map((name) => node(name, { cpu: '4', pods: 1000 }));
    const placements = roomIn(await Lab.of([large, managers]), [{ addNodes: { like: 'a' } }]);
    expect(placements?.map(({ replicas }) => replicas)).toEqual([352, 352, 352]);
  });
});

describe("Rook's OSDs", () => {
  const osds = ['a', 'a', 'b'].flatMap((host, i) =>
    running(
      deployment(`osd-${i}`, { replicas: 1, labels: { role: 'osd' }, spec: { nodeSelector: { [HOST]: host } } }),
      [host],
    ),
  );
  const labOf = () => Lab.of([nodes(2), osds, budgetOn('rook-ceph-osd', { role: 'osd' }, { maxUnavailable: 1 })]);

  it('all leave one host, and none a second', async () => {
    const lab = await labOf();
    expect([lab.drain('a').outcome, lab.drain(['a', 'b']).outcome]).toEqual(['COMPLETED', 'BLOCKED']);
  });
});

describe('the budget of a kind whose object the snapshot lacks', () => {
  const owner = resource('example.com/v1', 'Herd', 'cows', {});
  const pods = ['a', 'b', 'b'].map((on, i) => podOf(owner, `cow-${i}`, 'cow', '1', { on, labels: { app: 'cow' } }));
  const labOf = (spec: object, rest: object) => Lab.of([nodes(3), pods, budgetOn('cows', { app: 'cow' }, spec, rest)]);

  it.each([
    [{ expectedPods: 3, currentHealthy: 3 }, 'COMPLETED'],
    [{ expectedPods: 4, currentHealthy: 3 }, 'BLOCKED'],
    [{ expectedPods: 4, currentHealthy: 4 }, 'COMPLETED'],
  ])('goes by the status %j', async (status, outcome) => {
    expect((await labOf({ maxUnavailable: 1 }, { status })).drain('a').outcome).toBe(outcome);
  });

  it('makes a missing pod known to the questions that count on new ones', async () => {
    const lab = await labOf({ maxUnavailable: 1 }, { status: { expectedPods: 4, currentHealthy: 3 } });
    for (const question of ['explain', 'resilience'] as const)
      expect(warningCodes(lab.ask(question, {}))).toContain('REPLICAS_MISSING');
  });

  it('is not mended by scaling', async () => {
    const { blockers } = (await labOf({ minAvailable: 3 }, {})).drain('a');
    expect(blockers[0]?.fix?.description).toMatch(/^Loosen/);
  });

  it('is no sure ERROR where an operator owns it', async () => {
    const lab = await labOf(
      { minAvailable: 3 },
      { metadata: { name: 'cows', namespace: 'default', ...ownedBy(owner) } },
    );
    expect(budgetFindings(lab)).toEqual([['WARNING', null]]);
    expect(warningCodes(lab.drain('a'))).toContain('OPERATOR_MANAGES_BUDGET');
  });
});
