import { describe, expect, test } from '@jest/globals';
import { Lab, warningCodes } from '../../support/engine.js';
import { deployment, node, quota, type Raw, running } from '../../support/objects.js';
import { container, namespace, withStatus } from './support.js';

const nodes = [node('a'), node('b')];
const web = { name: 'web' };
const enforcing = (level: string) => namespace('default', { 'pod-security.kubernetes.io/enforce': level });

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
