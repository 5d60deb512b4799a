import { describe, expect, test } from '@jest/globals';
import { Lab, manifestOf, warningCodes } from '../../support/engine.js';
import {
  deployment,
  job,
  node,
  pod,
  priorityClass,
  quota,
  type Raw,
  running,
  statefulSet,
} from '../../support/objects.js';
import { container, namespace } from './support.js';

const nodes = [node('a'), node('b')];
const web = { name: 'web' };
const enforcing = (level: string) => namespace('default', { 'pod-security.kubernetes.io/enforce': level });
const withStatus = (object: Raw, status: object): Raw => ({ ...object, status });
const used = (hard: Record<string, string>): Raw => withStatus(quota('q', hard), { hard, used: hard });

describe('Pod Security', () => {
  const securityContext = {
    allowPrivilegeEscalation: false,
    capabilities: { drop: ['ALL'] },
    runAsNonRoot: true,
    seccompProfile: { type: 'RuntimeDefault' },
  };
  const hardened = { spec: { containers: [{ ...container(), securityContext }] } };

  test('refuses the replacements of pods that are older than the label, in every question', async () => {
    const lab = await Lab.of([nodes, enforcing('restricted'), running(deployment('web'), ['a'])]);

    const answers = [
      lab.drain('a'),
      lab.ask('explain', { pod: 'default/web-0' }),
      lab.fit([namespace('default'), deployment('api')]),
      lab.ask('resilience', {}),
      lab.ask('upgrade', { nodes: ['a'] }),
      lab.ask('findings', {}),
      lab.ask('headroom', { workload: web }),
      lab.ask('capacity', { changes: [{ scale: { workload: web, replicas: 2 } }] }),
    ];

    expect(answers.map((it) => JSON.stringify(it).includes('violates PodSecurity'))).toEqual(answers.map(() => true));
  });

  test('judges a copy of a pod whose template is not in the snapshot', async () => {
    const pods = running(deployment('web', { spec: { hostPID: true } }), ['a']).slice(2);
    const lab = await Lab.of([nodes, enforcing('baseline'), pods], { kinds: 'seen' });

    expect(lab.drain('a').recovered).toBe(false);
  });

  test('does not hold a sidecar that the caller states against the pod', async () => {
    const lab = await Lab.of([nodes, enforcing('restricted')]);

    expect(lab.fit(deployment('web', hardened), { sidecars: [{ containers: [{ name: 'proxy' }] }] }).fits).toBe(true);
  });

  test('passes a template that a webhook hardens, as the live pods show', async () => {
    const lab = await Lab.of([nodes, enforcing('restricted'), running(deployment('web'), ['a'], hardened)]);

    expect([lab.drain('a').recovered, lab.fit(deployment('api')).fits]).toEqual([true, true]);
  });
});

describe('a controller whose status says that it cannot create pods', () => {
  const failing = (message: string, ...others: Raw[]) => {
    const conditions = [{ type: 'ReplicaFailure', status: 'True', reason: 'FailedCreate', message }];
    const objects = running(deployment('web', { replicas: 3 }), ['a']);
    return Lab.of([
      nodes,
      namespace('default'),
      others,
      objects.map((it) => (it.kind === 'ReplicaSet' ? withStatus(it, { conditions }) : it)),
    ]);
  };
  const DENIED = 'admission webhook "gate.example" denied the request';

  test('is explained and found, and nothing that the webhook said is kept', async () => {
    const lab = await failing(`${DENIED}: the token hunter2 is bad`);

    const { fits, workloads } = lab.ask('explain', {});

    expect([fits, workloads]).toMatchObject([false, [{ name: 'web', requested: 2, placed: 0 }]]);
    expect(workloads[0]?.message).toBe(`pods "web-new-1" is forbidden: ${DENIED} (as its controller's status says)`);
    expect(lab.ask('findings', {}).findings.map(({ code }) => code)).toContain('PODS_NOT_CREATED');
    expect(lab.ask('headroom', { workload: web }).workloads[0]?.additionalReplicas).toBe(0);
  });

  test('fails with the same template, and may not with a new one', async () => {
    const lab = await failing(DENIED);
    const [same, changed] = ['app:1', 'app:2'].map((image) => lab.fit(deployment('web', { replicas: 3, image })));

    expect([same?.fits, changed?.fits, changed && warningCodes(changed)]).toEqual([
      false,
      true,
      ['CREATION_MAY_STILL_FAIL'],
    ]);
  });

  test.each([
    ['failed calling webhook "gate.example"', ['CREATION_MAY_STILL_FAIL']],
    [DENIED, []],
  ])('warns its neighbours, or not, of %s', async (message, warnings) => {
    expect(warningCodes((await failing(message)).fit(deployment('api')))).toEqual(warnings);
  });

  test('still fails when its namespace is applied again unchanged', async () => {
    const lab = await failing('violates PodSecurity "baseline:latest"');

    expect(lab.fit([namespace('default'), deployment('web', { replicas: 3 })]).fits).toBe(false);
  });

  test('recovers where the quota that it names has room again', async () => {
    expect((await failing('exceeded quota: q', quota('q', { pods: '9' }))).drain('a').recovered).toBe(true);
  });
});

test.each([
  [
    'with no quota for it',
    [],
    'insufficient quota to match these scopes: [{PriorityClass In [system-node-critical system-cluster-critical]}]',
  ],
  [
    'with one',
    [
      quota(
        'q',
        { pods: '9' },
        {
          scopeSelector: {
            matchExpressions: [{ scopeName: 'PriorityClass', operator: 'In', values: ['system-node-critical'] }],
          },
        },
      ),
    ],
    null,
  ],
])('a critical pod on GKE, %s', async (_, quotas, message) => {
  const lab = await Lab.of([node('a', { labels: { 'cloud.google.com/gke-nodepool': 'main' } }), quotas]);

  expect(lab.fit(deployment('web', { spec: { priorityClassName: 'system-node-critical' } })).message).toBe(message);
});

describe('a quota on object counts', () => {
  const live = running(deployment('web'), ['a']);
  const service = (type: string): Raw => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: 'web' },
    spec: { type, ports: [{ port: 80 }] },
  });

  test.each([
    ['a new Deployment', 'count/deployments.apps', deployment('api'), false],
    ['an update', 'count/deployments.apps', deployment('web', { image: 'app:2' }), true],
    ["an update's ReplicaSet", 'count/replicasets.apps', deployment('web', { image: 'app:2' }), false],
    ['more replicas', 'count/replicasets.apps', deployment('web', { replicas: 2 }), true],
    ['another kind', 'count/deployments.apps', job('once'), true],
  ])('and %s', async (_, key, object, fits) => {
    for (const limit of [used({ [key]: '1' }), quota('q', { [key]: '1' })]) {
      expect((await Lab.of([nodes, live, limit])).fit(object).fits).toBe(fits);
    }
  });

  test("counts a manifest's workloads in their order, and gives a deleted one's share back", async () => {
    const lab = await Lab.of([nodes, live, used({ 'count/deployments.apps': '1' })]);

    const { workloads } = lab.fit([deployment('x'), deployment('y'), job('z')], {
      changes: [{ deleteWorkload: { workload: web } }],
    });

    expect(workloads.map(({ name, placed }) => `${name} ${placed}`)).toEqual(['x 1', 'y 0', 'z 1']);
  });

  test('is seen by a what-if, headroom, scale-up and findings', async () => {
    const lab = await Lab.of([nodes, live, used({ 'count/replicasets.apps': '1' })]);
    const manifest = manifestOf(deployment('api'));

    expect(warningCodes(lab.ask('capacity', { changes: [{ apply: { manifest } }] }))).toContain('OBJECT_REFUSED');
    expect(lab.ask('headroom', { manifest }).workloads).toMatchObject([{ name: 'api', additionalReplicas: 0 }]);
    expect(lab.ask('scaleUp', { manifest }).needed).toBe(true);
    expect(lab.ask('findings', {}).findings).toContainEqual(expect.objectContaining({ code: 'ROLLOUT_WOULD_STALL' }));
  });

  test.each([
    ['secrets', ['OBJECT_MAY_BE_REFUSED']],
    ['configmaps', []],
  ])('on %s, and a Secret that may exist already', async (key, warnings) => {
    const lab = await Lab.of([nodes, namespace('default'), used({ [key]: '1' })]);

    const answer = lab.fit([{ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' } }, deployment('web')]);

    expect(warningCodes(answer)).toEqual(warnings);
  });

  test.each([
    ['LoadBalancer', true],
    ['ClusterIP', false],
  ])('on load balancers, and a Service of type %s', async (type, isRefused) => {
    const lab = await Lab.of([nodes, used({ 'services.loadbalancers': '0' })]);

    expect(warningCodes(lab.fit([service(type), deployment('web')])).includes('OBJECT_REFUSED')).toBe(isRefused);
  });
});

describe('an update', () => {
  const hook = (object: Raw): Raw => ({
    ...object,
    metadata: { ...object.metadata, annotations: { 'helm.sh/hook': 'pre-upgrade' } },
  });
  const narrowed = { labels: { tier: 'x' }, workload: { selector: { matchLabels: { app: 'web', tier: 'x' } } } };

  test.each<[string, Raw, RegExp | null]>([
    [
      "a Deployment's selector",
      deployment('web', narrowed),
      /^Deployment\.apps "web" is invalid: spec\.selector: .* immutable$/,
    ],
    ["a StatefulSet's service", statefulSet('db', { workload: { serviceName: 'x' } }), /spec: Forbidden/],
    [
      "a StatefulSet's image",
      statefulSet('db', { image: 'app:2', workload: { podManagementPolicy: 'OrderedReady' } }),
      null,
    ],
    ["a Job's image", job('once', { image: 'app:2' }), /^Job\.batch "once" is invalid: spec\.template/],
    ['a hook, which is deleted first', hook(job('once', { image: 'app:2' })), null],
    ["a Pod's requests", pod('bare', { cpu: '1' }), /pod updates may not change/],
  ])('of %s', async (_, object, refusal) => {
    const live = [deployment('web'), statefulSet('db'), job('once')].flatMap((it) => running(it, ['a']));

    const { fits, message } = (await Lab.of([nodes, live, pod('bare', { on: 'a' })])).fit(object);

    expect([fits, message]).toEqual([refusal === null, refusal && expect.stringMatching(refusal)]);
  });

  test("of a PriorityClass's value is refused, so it lets no pod preempt", async () => {
    const lab = await Lab.of([
      node('a'),
      namespace('default'),
      priorityClass('p', 0),
      pod('big', { on: 'a', cpu: '4' }),
    ]);

    const answer = lab.fit([priorityClass('p', 9), deployment('web', { cpu: '1', spec: { priorityClassName: 'p' } })]);

    expect([answer.fits, warningCodes(answer)]).toEqual([false, ['OBJECT_REFUSED']]);
  });
});

describe('replicas that a quota refuses', () => {
  const lab = () => Lab.of([nodes, running(deployment('web', { replicas: 3 }), ['a']), used({ pods: '1' })]);

  test('are explained, with a fix that was tried', async () => {
    const [explained] = (await lab()).ask('explain', {}).workloads;

    expect(explained).toMatchObject({ requested: 2, placed: 0, message: expect.stringContaining('exceeded quota: q') });
    expect(explained?.hints).toMatchObject([
      { code: 'QUOTA_EXCEEDED', fix: { description: 'Raise the quota default/q to pods=3.' } },
    ]);
  });

  test.each(['capacity', 'drainability', 'resilience', 'findings', 'explain', 'scaleUp'] as const)(
    'in a what-if are not passed over by %s',
    async (question) => {
      const answer = (await lab()).ask(question, { changes: [{ scale: { workload: web, replicas: 6 } }] });

      expect(answer.warnings).toContainEqual(
        expect.objectContaining({
          code: 'CHANGE_LEAVES_PODS_UNCREATED',
          message: expect.stringMatching(/5 pods.*quota/),
        }),
      );
    },
  );
});

describe('a validating policy', () => {
  const policy = (expression: string, spec: object = {}): Raw[] => {
    const common = { apiVersion: 'admissionregistration.k8s.io/v1', metadata: { name: 'gate' } };
    const resourceRules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }];
    return [
      {
        ...common,
        kind: 'ValidatingAdmissionPolicy',
        spec: { matchConstraints: { resourceRules }, validations: [{ expression }], ...spec },
      },
      {
        ...common,
        kind: 'ValidatingAdmissionPolicyBinding',
        spec: { policyName: 'gate', validationActions: ['Deny'] },
      },
    ];
  };
  const byUser = { matchConditions: [{ name: 'people', expression: 'request.userInfo.username != "admin"' }] };

  test.each([
    ['object.spec.containers.all(c, has(c.resources.limits))', {}, false, []],
    ['object.spec.priority == 0 && object.spec.containers[0].resources.requests.cpu == "1"', {}, true, []],
    ['object.spec.containers.all(c, !has(c.command))', {}, true, ['POLICY_NOT_EVALUATED']],
    ['"owner" in object.metadata.annotations', {}, true, ['POLICY_NOT_EVALUATED']],
    [
      'size(object.spec.containers) <= params.most',
      { paramKind: { kind: 'ConfigMap' } },
      true,
      ['POLICY_NOT_EVALUATED'],
    ],
    ['false', byUser, true, ['POLICY_NOT_EVALUATED']],
    ['true', byUser, true, []],
  ])('%s %j', async (expression, spec, fits, warnings) => {
    const lab = await Lab.of([
      nodes,
      namespace('default'),
      policy(expression, spec),
      running(deployment('web', { cpu: '1000m' }), ['a']),
    ]);

    const answer = lab.drain('a');

    expect([answer.recovered, warningCodes(answer)]).toEqual([fits, warnings]);
  });
});
