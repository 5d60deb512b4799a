import assert from 'node:assert/strict';
import { beforeEach, expect, it } from '@jest/globals';
import fc from 'fast-check';
import type { TimelineEvent } from '../../../src/engine/contract/timeline.js';
import { milli } from '../../../src/engine/base/quantity.js';
import { arbitraryCluster, arbitraryWorkload, seeded } from '../../support/arbitrary.js';
import { Lab } from '../../support/engine.js';
import { ZONE } from '../../support/objects.js';

const FLAGS = { ignoreDaemonSets: true, force: true };
const timing = fc.record({
  podStartupSeconds: fc.constantFrom(0, 7, 40),
  podShutdownSeconds: fc.constantFrom(0, 2, 30),
});
const flags = fc.record({
  timing,
  timeoutSeconds: fc.constantFrom(0, 0, 20),
  gracePeriodSeconds: fc.constantFrom(-1, -1, 0),
});

/** How often each assertion that stands behind a condition was reached, in the present test. */
let reached: Record<string, number> = {};
beforeEach(() => {
  reached = {};
});

function reach(assertion: string) {
  reached[assertion] = (reached[assertion] ?? 0) + 1;
}

/** A property whose generated cases all slip past an assertion proves nothing. */
function expectReached(...assertions: string[]) {
  expect(assertions.filter((assertion) => (reached[assertion] ?? 0) < 2)).toEqual([]);
}

/** A run that goes on for ever fails, where it would otherwise hang the suite. */
async function labOf(objects) {
  const lab = await Lab.of(objects);
  let checkpoints = 0;
  Object.assign(lab.host, { checkpoint: () => assert.ok(++checkpoints < 20_000, 'the run does not end') });
  return lab;
}

/** The least that a pod with one of these specs asks for. */
function demandOf(...specs) {
  const least = (name) => Math.min(...specs.map((it) => Number(milli(it.containers[0].resources.requests[name]))));
  return { cpu: least('cpu'), memory: least('memory'), pods: 1000 };
}

/**
 * Replays a timeline over the dump, with bookkeeping of its own, and returns the pods that are left. Time never goes
 * back, no pod is made twice or ends twice, no node is overfilled, and no eviction breaks a budget.
 */
function audit(objects, timeline: TimelineEvent[], manifest?) {
  const ofKind = (...kinds) => objects.filter((it) => kinds.includes(it.kind));
  const named = (list, name) => list.find((it) => it.metadata.name === name);
  const owners = [manifest ?? [], ofKind('Deployment', 'StatefulSet', 'DaemonSet')].flat();
  const pods = new Map();
  for (const { metadata, spec, status } of ofKind('Pod')) {
    const ready = status.conditions[0].status === 'True' && !metadata.deletionTimestamp;
    const app = metadata.labels.app;
    pods.set(`default/${metadata.name}`, {
      app,
      node: spec.nodeName,
      ready,
      leaving: !!metadata.deletionTimestamp,
      demand: demandOf(spec),
    });
  }
  const all = (test) => [...pods.values()].filter(test);

  let time = 0;
  for (const { atSeconds, type, pod: id, node, workload } of timeline) {
    assert.ok(atSeconds >= time, `time goes back to ${atSeconds}`);
    time = atSeconds;
    if (type === 'NODE_LOST') for (const pod of all((it) => it.node === node)) pod.ready = false;
    if (id === null) continue;
    assert.equal(pods.has(id), type !== 'POD_CREATED', `${type} of ${id}`);
    const pod = pods.get(id);
    if (type === 'POD_CREATED') {
      // During a rollout it may be of either version.
      const specs = owners.filter((it) => it.metadata.name === workload?.name).map((it) => it.spec.template.spec);
      pods.set(id, { app: workload?.name, demand: demandOf(...specs) });
    }
    if (type === 'POD_SCHEDULED') {
      assert.equal(pod.node, undefined, `${id} is bound twice`);
      pod.node = node;
      const { allocatable } = named(ofKind('Node'), node?.replace(/-(new|surge)$/, '')).status;
      for (const resource of ['cpu', 'memory', 'pods'].filter((it) => pod.demand[it] > 0)) {
        const used = all((it) => it.node === node).reduce((sum, it) => sum + it.demand[resource], 0);
        reach('room');
        assert.ok(used <= milli(allocatable[resource]), `${id} overfills the ${resource} of ${node}`);
      }
    }
    if (type === 'POD_READY') pod.ready = true;
    const limit = type === 'POD_EVICTED' && pod.ready && named(ofKind('PodDisruptionBudget'), pod.app)?.spec;
    if (limit) {
      const { replicas } = named(owners, pod.app).spec;
      const count = (value) => (value === '50%' ? Math.ceil(replicas / 2) : value);
      const needed = 'minAvailable' in limit ? count(limit.minAvailable) : replicas - count(limit.maxUnavailable);
      reach('budget');
      assert.ok(all((it) => it.app === pod.app && it.ready).length > needed, `evicting ${id} breaks its budget`);
    }
    if (/EVICTED|DELETED|PREEMPTED/.test(type)) Object.assign(pod, { ready: false, leaving: true });
    if (type === 'POD_GONE') pods.delete(id);
  }
  return all((it) => !it.leaving);
}

/** Every pod of the dump runs, so that the timeline is all that happens. */
const cluster = arbitraryCluster(6).map(({ nodes, objects }) => {
  const isPending = (it) => it.kind === 'Pod' && !it.spec.nodeName;
  return { nodes, objects: objects.filter((it) => !isPending(it)) };
});

function expectNoPodLostOrDoubled(objects, answer) {
  const left = audit(objects, answer.timeline);
  const hasQuota = objects.some((it) => it.kind === 'ResourceQuota');
  for (const { kind, name, finalReady, finalPending } of answer.workloads.filter((it) => it.group === 'apps')) {
    const own = left.filter((it) => it.app === name);
    reach('final counts');
    expect([finalReady, finalPending]).toEqual([
      own.filter((it) => it.ready).length,
      own.filter((it) => !it.node).length,
    ]);
    if (kind === 'DaemonSet') continue;
    const { replicas } = objects.find((it) => it.kind === kind && it.metadata.name === name).spec;
    expect(own.length).toBeLessThanOrEqual(replicas);
    if (kind !== 'Deployment' || hasQuota) continue;
    reach('every replica');
    expect(own).toHaveLength(replicas);
  }
}

it('keeps its promises in any drain', async () => {
  await fc.assert(
    fc.asyncProperty(cluster, flags, fc.integer({ min: 1, max: 3 }), async ({ nodes, objects }, request, count) => {
      const answer = (await labOf(objects)).ask('drain', { ...FLAGS, ...request, nodes: nodes.slice(0, count) });
      expectNoPodLostOrDoubled(objects, answer);
      reach(answer.outcome === 'COMPLETED' ? 'completed' : 'blocked');
      expect(answer.blockers.length === 0).toBe(answer.outcome === 'COMPLETED');
    }),
    seeded(40),
  );
  expectReached('room', 'final counts', 'every replica', 'budget', 'completed', 'blocked');
});

const waves = fc.record({
  strategy: fc.constantFrom('IN_PLACE', 'REPLACE'),
  maxUnavailable: fc.integer({ min: 1, max: 2 }),
  maxSurge: fc.integer({ min: 0, max: 1 }),
  nodeAwaySeconds: fc.constantFrom(0, 20, 400),
  taintWaitingNodes: fc.boolean(),
});

it('keeps them in any upgrade, which takes each node once and gets as far as the order by name', async () => {
  await fc.assert(
    fc.asyncProperty(cluster, flags, waves, async ({ nodes, objects }, request, shape) => {
      const lab = await labOf(objects);
      const ask = (keepOrder) => lab.ask('upgrade', { ...FLAGS, ...request, ...shape, nodes, keepOrder });
      const done = (answer) => answer.nodes.filter((it) => it.outcome === 'COMPLETED').length;
      const answer = ask(false);
      expectNoPodLostOrDoubled(objects, answer);
      expect(
        answer.waves
          .flatMap((it) => it.nodes)
          .filter((it) => !it.endsWith('-surge'))
          .sort(),
      ).toEqual(nodes);
      reach(answer.outcome === 'COMPLETED' ? 'completed' : 'blocked');
      expect(answer.durationSeconds === null).toBe(answer.outcome !== 'COMPLETED');
      expect(done(answer)).toBeGreaterThanOrEqual(done(ask(true)));
    }),
    seeded(20),
  );
  expectReached('room', 'final counts', 'every replica', 'budget', 'completed', 'blocked');
});

it('keeps them in any rollout', async () => {
  await fc.assert(
    fc.asyncProperty(cluster, arbitraryWorkload('a', 6), timing, async ({ objects }, manifest, times) => {
      fc.pre(objects.some((it) => it.kind === manifest.kind && it.metadata.name === 'a'));
      const { rollout, requested } = (await labOf(objects)).fit(manifest, { timing: times });
      const own = audit(objects, rollout?.timeline ?? [], manifest).filter((it) => it.app === 'a');
      if (rollout?.outcome !== 'COMPLETED') return;
      reach('completed');
      expect(own.filter((it) => it.ready)).toHaveLength(requested);
    }),
    seeded(40),
  );
  expectReached('room', 'completed');
});

it('gives each node the drainability that its own drain has', async () => {
  await fc.assert(
    fc.asyncProperty(arbitraryCluster(4), flags, async ({ objects }, request) => {
      const lab = await labOf(objects);
      for (const { name, blockers, outages, ...result } of lab.ask('drainability', { ...FLAGS, ...request }).nodes) {
        const alone = lab.ask('drain', { ...FLAGS, ...request, nodes: [name] });
        reach(blockers.length === 0 ? 'completed' : 'blocked');
        expect(alone).toMatchObject(result);
        expect(alone.workloads.filter((it) => it.initialReady > 0 && it.minReady === 0)).toMatchObject(outages);
        expect(alone.blockers.map((it) => ({ ...it, fix: null }))).toEqual(blockers);
      }
    }),
    seeded(20),
  );
  expectReached('completed', 'blocked');
});

it('answers a failure as a plain scheduler does, and accounts for every lost replica', async () => {
  await fc.assert(
    fc.asyncProperty(
      cluster,
      fc.constantFrom(undefined, ZONE),
      fc.constantFrom(undefined, 0),
      async ({ objects }, by, nodeDeletedAfterSeconds) => {
        fc.pre(objects.some((it) => it.metadata.labels?.[ZONE]));
        const lab = await labOf(objects);
        const { domains } = lab.ask('resilience', { by, nodeDeletedAfterSeconds });
        expect(domains).toEqual(lab.ask('resilience', { by, nodeDeletedAfterSeconds }, { plain: true }).domains);
        for (const { recovered, workloads } of domains) {
          if (!recovered || workloads.length === 0) continue;
          reach('recovered');
          expect(workloads.filter((it) => it.finalReady < it.initialReady)).toEqual([]);
        }
      },
    ),
    seeded(30),
  );
  expectReached('recovered');
});
