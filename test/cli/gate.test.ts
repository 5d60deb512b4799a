import { describe, expect, test } from '@jest/globals';
import { asJson, asYaml, list } from '../ingest/support.js';
import type { Raw } from '../support/objects.js';
import { DUMP, OBJECTS, stowage, useFolder, workload } from './support.js';

const file = useFolder();
const dump = file('cluster.json', DUMP);
const manifestOf = (...objects: object[]) => objects.map((object) => asYaml(object)).join('---\n');
const ask = (line: string, ...objects: object[]) =>
  stowage(line.includes('--from') ? line : `${line} --from ${dump}`, { stdin: manifestOf(...objects) });
const dumpWith = (name: string, change: (object: Raw) => object, ...more: object[]) =>
  file(name, asJson(list(...JSON.parse(DUMP).items.map(change), ...more)));
const headline = ({ stdout }: { stdout: string }) => stdout.split('\n')[0];

// It asks for no CPU, since any would take the room that db's next rollout needs.
const api = workload('api', 1, '0');
const closedBudget = (annotations = {}) => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name: 'api', annotations },
  spec: { maxUnavailable: 0, selector: { matchLabels: { app: 'api' } } },
});

describe('green means safe', () => {
  test('downtime is in the headline, and fails only by flag', async () => {
    const line = 'drain a --disable-eviction --grace-period 0 --pod-startup 8s';
    const plain = await ask(line);
    expect([plain.code, headline(plain)]).toEqual([
      0,
      '! The drain of a completes in 0s, but Deployment shop/web goes down',
    ]);
    const gated = await ask(`${line} --fail-on preemption,downtime`);
    expect([gated.code, headline(gated)]).toEqual([1, expect.stringMatching(/^✗ .*the gate fails$/)]);
    expect(gated.stdout).toContain('Deployment shop/web has no Ready pod for 8s. [DOWNTIME]');
    expect(await ask('drain a --fail-on downtime')).toHaveProperty('code', 0);
  });

  test('so is that of a rollout, unless it scales to zero', async () => {
    const web = workload('web', 2, '600m');
    const recreated = { ...web, spec: { ...web.spec, strategy: { type: 'Recreate' } } };
    expect(headline(await ask('fit -f -', recreated))).toBe('! Fits, but Deployment shop/web goes down');
    expect(headline(await ask('fit -f -', web))).toBe('✓ Fits');
    expect(headline(await ask('fit -f - --replicas 0', recreated))).toBe('✓ Fits');
  });

  test("so is a wave that takes the control plane's quorum", async () => {
    const labels = { 'node-role.kubernetes.io/control-plane': '' };
    const from = dumpWith('control-plane.json', (it) =>
      it.kind === 'Node' ? { ...it, metadata: { ...it.metadata, labels } } : it,
    );
    const upgrade = (size: number) => ask(`upgrade a c --max-unavailable ${size} --fail-on quorum --from ${from}`);
    const [one, two] = [await upgrade(1), await upgrade(2)];
    expect([one.code, two.code]).toEqual([0, 1]);
    expect(headline(two)).toContain('but the control plane loses its quorum');
  });

  test('so is a partial snapshot', async () => {
    const from = file('nodes.json', asJson(list(...OBJECTS.slice(0, 3))));
    expect(headline(await ask(`fit -f - --from ${from}`, api))).toBe('! Fits, but the snapshot is partial or old');
    expect(await ask(`fit -f - --from ${from} --fail-on weak-snapshot`, api)).toHaveProperty('code', 1);
    expect(await ask('fit -f - --fail-on weak-snapshot', api)).toHaveProperty('code', 0);
  });
});

describe('plain words', () => {
  test('like workloads are one group', async () => {
    const { stdout } = await ask('fit -f -', ...Array.from({ length: 15 }, (_, i) => workload(`big-${i}`, 1, '9')));
    expect(stdout).toMatch(/15 Deployments in shop \(big-0, big-1 and 13 more\) +new +0 of 1 each/);
    expect(stdout.match(/Kubernetes would say/g)).toHaveLength(1);
  });

  test("a cause in Stowage's words is not put in Kubernetes' mouth", async () => {
    const web = workload('web', 2, '600m');
    const { stdout } = await ask('fit -f -', { ...web, spec: { ...web.spec, paused: true } });
    expect(stdout).toContain('Cause: the Deployment is paused');
    expect(stdout).not.toContain('Kubernetes would say');
  });

  test('a warning names its workload', async () => {
    expect((await ask('fit -f -', api, api)).stdout).toContain('Deployment shop/api: The manifest has this workload');
  });

  test('a selector does not drain the nodes that were added to make room', async () => {
    const changes = '{"changes":[{"addNodes":{"like":"b"}}]}';
    const { stdout } = await ask(`drain -l kubernetes.io/hostname!=b,kubernetes.io/hostname!=c --with ${changes}`);
    expect(stdout).toMatch(/^! The drain of a completes in \w+, but changes are assumed/);
  });
});

test('--max-age goes by the heartbeats of a dump, also in its export', async () => {
  const heardAt = (name: string, lastHeartbeatTime: string) =>
    dumpWith(name, (it) => {
      const conditions = [{ type: 'Ready', status: 'True', lastHeartbeatTime }];
      return it.kind === 'Node' ? { ...it, status: { ...it.status, conditions } } : it;
    });
  const old = heardAt('old.json', '2022-03-01T10:00:00Z');
  const fresh = heardAt('fresh.json', new Date(Date.now() - 240_000).toISOString());
  await stowage(`snapshot --from ${old} --to ${file('export.json')}`);

  for (const from of [old, file('export.json')]) {
    const refusal = { code: 2, stderr: expect.stringContaining('2022-03-01') };
    expect(await ask(`drain a --max-age 1h --from ${from}`)).toMatchObject(refusal);
  }
  expect(await ask(`drain a --max-age 1m --from ${fresh}`)).toMatchObject({ code: 0, stderr: '' });
  expect(await ask('drain a --max-age 1h')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('no heartbeats'),
  });
});

describe('audit -f', () => {
  const audit = async (flags: string, ...objects: object[]) => {
    const { code, stdout } = await ask(`audit -f - -n shop -o json${flags}`, ...objects);
    return [code, ...JSON.parse(stdout).findings.map((it) => `${it.code} ${it.subject}`)];
  };

  test("gives the manifest's findings, and not the cluster's", async () => {
    expect(await audit('', api)).toEqual([0]);
    expect(await audit('', api, closedBudget())).toEqual([
      1,
      'BUDGET_ALLOWS_NO_DISRUPTION PodDisruptionBudget shop/api',
    ]);
  });

  test('passes over what was so before, with --regressions-only', async () => {
    const db = workload('db', 1, '3');
    expect(await audit('', db)).toContain('BUDGET_ALLOWS_NO_DISRUPTION PodDisruptionBudget shop/db');
    expect(await audit(' --regressions-only', db)).toEqual([0]);
  });

  test('finds an autoscaler that may ask for more than fits', async () => {
    const hpa = (maxReplicas: number) => ({
      apiVersion: 'autoscaling/v2',
      kind: 'HorizontalPodAutoscaler',
      metadata: { name: 'web' },
      spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas },
    });
    expect(await audit(' --regressions-only', hpa(10))).toEqual([0]);
    expect(await audit(' --regressions-only', hpa(11))).toEqual([
      0,
      'MAX_REPLICAS_BEYOND_CAPACITY Deployment shop/web',
    ]);
  });

  test('finds an OnDelete StatefulSet whose new pod fits on no node', async () => {
    const set = (cpu: string) => {
      const { spec, ...rest } = workload('queue', 1, cpu);
      return { ...rest, kind: 'StatefulSet', spec: { ...spec, updateStrategy: { type: 'OnDelete' } } };
    };
    const installed = file('installed.json', asJson({ changes: [{ apply: { manifest: asYaml(set('1')) } }] }));
    const finding = 'NEW_PODS_WOULD_NOT_RUN StatefulSet shop/queue';
    expect(await audit(` --with ${installed}`, set('9'))).toContain(finding);
    expect(await audit(` --with ${installed}`, set('2'))).not.toContain(finding);
  });
});

describe('a finding', () => {
  const gate = 'fit -f - -n shop --fail-on BUDGET_ALLOWS_NO_DISRUPTION';

  test('fails a fit that names its code, and a typo is an error', async () => {
    expect(await ask('fit -f - -n shop', api, closedBudget())).toHaveProperty('code', 0);
    expect(await ask(gate, api, closedBudget())).toHaveProperty('code', 1);
    expect(await ask('fit -f - --fail-on downtme', api)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Did you mean downtime?'),
    });
  });

  test('is suppressed by an annotation, which needs a reason', async () => {
    const annotated = (reason: string) => closedBudget({ 'ignore.stowage/BUDGET_ALLOWS_NO_DISRUPTION': reason });
    expect(await ask(gate, api, annotated('Moved by hand'))).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Reason: +Moved by hand/),
    });
    expect(await ask(gate, api, annotated(' '))).toHaveProperty('code', 2);
  });

  test('is suppressed by a file, for its subject alone', async () => {
    const audit = async (subject: string, reason?: string) => {
      const ignore = [{ code: 'BUDGET_ALLOWS_NO_DISRUPTION', subject: `PodDisruptionBudget ${subject}`, reason }];
      const ignoreFile = file('ignore.json', asJson({ ignore }));
      return (await ask(`audit -f - -n shop --ignore-file ${ignoreFile}`, api, closedBudget())).code;
    };
    expect([await audit('shop/api', 'Known'), await audit('shop/db', 'Known'), await audit('shop/api')]).toEqual([
      0, 1, 2,
    ]);
  });

  test('has its file and line in SARIF and JUnit', async () => {
    const chart = file('a&b.yaml', manifestOf(api, closedBudget()));
    const line = asYaml(api).split('\n').length + 1;
    const { results } = JSON.parse((await ask(`audit -f ${chart} -n shop -o sarif`)).stdout).runs[0];
    expect(results.find(({ level }) => level === 'error')).toMatchObject({
      ruleId: 'BUDGET_ALLOWS_NO_DISRUPTION',
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: expect.stringMatching(/\/a%26b\.yaml$/) },
            region: { startLine: line },
          },
        },
      ],
    });
    const { stdout } = await ask(`audit -f ${chart} -n shop -o junit`);
    expect(stdout).toContain('failures="1"');
    expect(stdout).toContain(`a&#38;b.yaml" line="${line}"><failure type="BUDGET_ALLOWS_NO_DISRUPTION"`);
  });
});
