import { beforeAll, expect, test } from '@jest/globals';
import { list, manifestOf } from '../support/dumps.js';
import { eventually } from '../support/process.js';
import { useServer } from '../support/server.js';
import { AUTOSCALER, CLOSED_BUDGET, tkeNode, web } from './fleet.js';

const server = useServer({ STOWAGE_DEMO: 'false', STOWAGE_JOB_POLL_SECONDS: '0.5' });
const WATCHES = '/v1/clusters/shop/watches';

const QUESTIONS = {
  drain: { nodes: ['a'], ignoreDaemonSets: true },
  fit: { manifest: manifestOf(5, { env: [{ name: 'PASSWORD', value: 'hunter2' }] }) },
  peak: {},
  resilience: {},
};

const resultsFor = ({ id }: { id: string }) =>
  eventually('every watch is answered', async () => {
    const { items } = await server.get(WATCHES);
    const results = Object.fromEntries(items.map(({ name, latest }) => [name, latest]));
    return items.every(({ latest }) => latest?.snapshot.id === id) && results;
  });
const scrape = async () => (await server.api.get('/metrics')).text.split('\n');

let cramped: { id: string };
let roomy: { id: string };
beforeAll(async () => {
  await server.api.put('/v1/clusters/shop').send({}).expect(200);
  for (const [name, request] of Object.entries(QUESTIONS)) {
    await server.api
      .put(`${WATCHES}/${name}`)
      .send({ [name]: request })
      .expect(200);
  }
});

test('each question says no with its reasons, and yes once there is room', async () => {
  cramped = await server.upload('shop', list([tkeNode('a'), ...web(['a', 'a']), AUTOSCALER, CLOSED_BUDGET]));
  const no = (verdict: string, reason: RegExp) => ({
    verdict,
    passed: false,
    reasons: expect.arrayContaining([expect.stringMatching(reason)]),
    workloads: [],
    error: null,
  });
  expect(await resultsFor(cramped)).toMatchObject({
    drain: no('BLOCKED', /shop\/web/),
    fit: no('DOES_NOT_FIT', /Insufficient cpu/),
    peak: no('DOES_NOT_FIT', /^Deployment shop\/web: 5 of 8 replicas can start/),
    resilience: no('DOES_NOT_RECOVER', /^The loss of a is not made good. Deployment shop\/web: /),
  });
  expect(await scrape()).toEqual(
    expect.arrayContaining([
      'stowage_watch_passed{cluster="shop",watch="drain",question="drain"} 0',
      'stowage_watch_verdict{cluster="shop",watch="drain",question="drain",verdict="BLOCKED"} 1',
      'stowage_watch_failed{cluster="shop",watch="drain"} 0',
    ]),
  );

  roomy = await server.upload('shop', list([tkeNode('a'), tkeNode('b'), ...web(['a', 'b']), AUTOSCALER]));
  const yes = (verdict: string) => ({ verdict, passed: true, reasons: [] });
  expect(await resultsFor(roomy)).toMatchObject({
    drain: yes('COMPLETED'),
    fit: yes('FITS'),
    peak: yes('FITS'),
    resilience: yes('RECOVERS'),
  });
  const lines = await scrape();
  expect(lines).toContain('stowage_watch_passed{cluster="shop",watch="drain",question="drain"} 1');
  expect(lines.join()).not.toContain('verdict="BLOCKED"');
});

test('a watch keeps no secret, and its revision while the question is the same', async () => {
  const { body, text } = await server.api.put(`${WATCHES}/fit`).send({ fit: QUESTIONS.fit }).expect(200);
  expect(body).toMatchObject({ question: 'fit', revision: 1 });
  expect(text).not.toMatch(/hunter2|secretsDigest/);
});

test('a drain that strands its pods is no yes, nor is a question that fails', async () => {
  const { errors } = await server.graphql(`mutation {
    a: putWatch(cluster: "shop", name: "all", drain: { nodes: ["a", "b"], kubernetesVersion: "v1.35" }) { question }
    b: putWatch(cluster: "shop", name: "gone", drain: { nodes: ["gone"] }) { question }
  }`);
  expect(errors).toBeUndefined();
  expect(await resultsFor(roomy)).toMatchObject({
    all: { verdict: 'DOES_NOT_RECOVER', passed: false, reasons: [expect.stringMatching(/^Never Ready again/)] },
    gone: { verdict: null, passed: null, error: { code: 'NODE_NOT_FOUND' } },
  });
  expect((await scrape()).join()).not.toContain('stowage_watch_passed{cluster="shop",watch="gone"');
});

test('a peak in which nothing grows is no yes', async () => {
  await server.upload('idle', list([tkeNode('a')]));
  await server.api.put('/v1/clusters/idle/watches/peak').send({ peak: {} }).expect(200);
  const latest = await eventually(
    'it is answered',
    async () => (await server.get('/v1/clusters/idle/watches/peak')).latest,
  );
  expect(latest).toMatchObject({ verdict: 'NOTHING_TESTED', passed: false });
});

test.each([
  [{ peak: {}, resilience: {} }, 'peak'],
  [{ peak: {}, changes: [] }, 'changes'],
  [{ peak: { save: true } }, 'peak.save'],
  [{ drain: {} }, 'drain.nodes'],
  [{ resilience: { selector: 'a in (' } }, 'resilience.selector'],
])('%j is refused', async (request, path) => {
  expect((await server.api.put(`${WATCHES}/bad`).send(request).expect(400)).body.errors[0].path).toBe(path);
});

test("a snapshot has its own capacity and findings, and a workload its autoscaler's bounds", async () => {
  const { data, errors } = await server.graphql(`{ cluster(name: "shop") { snapshots { nodes {
    capacity(resources: ["cpu"]) { rows { allocatable } }
    findings(severity: ERROR) { findings { code } }
    workload(namespace: "shop", name: "web") { autoscaler minReplicas maxReplicas }
  } } } }`);
  expect(errors).toBeUndefined();
  const [later, earlier] = data.cluster.snapshots.nodes;
  expect(later).toEqual({
    capacity: { rows: [{ allocatable: 8 }] },
    findings: { findings: [] },
    workload: { autoscaler: 'HorizontalPodAutoscaler/web', minReplicas: 1, maxReplicas: 8 },
  });
  expect(earlier.capacity.rows).toEqual([{ allocatable: 4 }]);
  expect(earlier.findings.findings).toContainEqual({ code: 'BUDGET_ALLOWS_NO_DISRUPTION' });
});
