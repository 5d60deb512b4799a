import { describe, expect, test } from '@jest/globals';
import { decodeText, validateObject } from '../../src/ingest/index.js';
import { REFUSALS } from './refusals.js';
import { asJson, asYaml, deployment, list, manifest, refusalOf, templateOf, withContainer } from './support.js';

const web = asYaml(deployment());
const hook = (name: string, hooks: string) =>
  asYaml({ ...deployment(), metadata: { name, annotations: { 'helm.sh/hook': hooks } } });
const namesIn = (text: string) => manifest(text).objects.map(({ metadata }) => metadata.name);

describe('a manifest', () => {
  test.each([
    ['YAML', web],
    ['JSON', asJson(deployment())],
    ['a List', asYaml(list(deployment()))],
    ['a JSON array', JSON.stringify([deployment()])],
    ['JSON under a comment', `---\n# Source: web.json\n${asJson(deployment())}`],
    ["Helm's output", `Pulled: example/web:1\nDigest: sha256:ab\n---\n# Source: a.yaml\n\n--- # web\n${web}---\n...\n`],
    ['a block of Markdown', `\`\`\`yaml\n${web}\`\`\`\n`],
    ['CRLF with a BOM', `\uFEFF---\n${web}`.replaceAll('\n', '\r\n')],
    ['UTF-16', decodeText(Buffer.from(`\uFEFF${web}`, 'utf16le'))],
    ['a live object', asYaml({ ...deployment(), metadata: { name: 'web', uid: 'u' }, status: { replicas: 3 } })],
  ])('reads alike as %s, with no namespace or replicas added', (_, text) => {
    expect(manifest(text)).toEqual({ objects: [deployment()], warnings: [], hasUnmodelledPods: false });
  });

  test('takes anchors, merge keys and scalars as kubectl does', () => {
    const text = `
apiVersion: v1
kind: Pod
metadata: { name: a }
spec:
  hostNetwork: yes
  terminationGracePeriodSeconds: 0o17
  containers:
    - &first { name: a, image: 12:30, resources: { requests: { cpu: .5, memory: 129e6 } } }
    - { <<: *first, name: b }`;
    const first = { name: 'a', image: '12:30', resources: { requests: { cpu: '0.5', memory: '129000000' } } };
    expect(manifest(text).objects[0]).toHaveProperty('spec', {
      hostNetwork: true,
      terminationGracePeriodSeconds: 15,
      containers: [first, { ...first, name: 'b' }],
    });
  });

  test('passes over hooks that no install runs, and other built-in kinds', () => {
    const role = 'apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata: {name: r}\n';
    const documents = [hook('a', 'test'), hook('b', 'pre-delete, post-delete'), hook('c', 'pre-install,test'), role];
    expect(namesIn(documents.join('---\n'))).toEqual(['c']);
  });

  test('names each object that has only a generateName', () => {
    const text = asYaml({ ...deployment(), metadata: { generateName: 'web-' } });
    expect(namesIn(`${text}---\n${text}`)).toEqual(['web-0', 'web-1']);
  });

  test('warns of a custom resource with a pod template, and of no certificate', () => {
    const certificate = { apiVersion: 'cert-manager.io/v1', kind: 'Certificate', metadata: { name: 'tls' } };
    expect(manifest(certificate)).toEqual({ objects: [], warnings: [], hasUnmodelledPods: false });
    const foreign = { ...deployment(), apiVersion: 'apps.example.com/v1beta1', kind: 'StatefulSet' };
    const warnings = [{ code: 'CUSTOM_RESOURCE', subject: 'StatefulSet/web' }];
    expect(manifest(foreign)).toMatchObject({ objects: [], warnings, hasUnmodelledPods: true });
  });

  test.each([
    ['UNKNOWN_FIELD', asYaml(withContainer({ imagePullpolicy: 'Always' })), 'Did you mean imagePullPolicy?'],
    ['DUPLICATE_KEY', `${web}  replicas: 1\n  replicas: 2\n`, 'manifest, line 18'],
    [
      'RETIRED_API_VERSION',
      '{"apiVersion":"policy/v1beta1","kind":"PodDisruptionBudget","metadata":{"name":"a"}}',
      'policy/v1',
    ],
  ])('is accepted with the warning %s', (code, text, words) => {
    expect(manifest(text).warnings).toMatchObject([{ code, message: expect.stringContaining(words) }]);
  });

  test('gives a volume with no source the emptyDir that the API server would', () => {
    const [object] = manifest(deployment({ volumes: [{ name: 'tmp', emptyDir: null }] })).objects;
    expect(templateOf(object).spec.volumes).toEqual([{ name: 'tmp', emptyDir: {} }]);
  });
});

describe('a manifest is refused', () => {
  test.each(REFUSALS.map(([object, ending]) => [ending, object] as const))('%s', async (ending, object) => {
    const { message } = await refusalOf(() => manifest(object));
    expect(message).toMatch(/^manifest\[\w+\/web\]\./);
    expect(message.slice(-ending.length)).toBe(ending);
  });

  const bomb = Array.from({ length: 9 }, (_, level) => `k${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`);
  test.each(
    [
      ['EMPTY_MANIFEST', '# nothing\n---\n', 'manifest: '],
      ['MISSING_KIND', `${web}---\n\nreplicaCount: 3\n`, 'line 19: This object has no kind'],
      ['NOT_KUBERNETES', 'deployment.yaml', 'line 1'],
      ['TABLE_OUTPUT', 'NAME   READY   AGE\nweb    1/1     2d\n', '-o json'],
      ['TRUNCATED', asJson(deployment()).slice(0, 90), 'line 5'],
      ['INVALID_JSON', asJson(deployment()).replace('"web"', 'web'), 'line 5'],
      ['INVALID_YAML', web.replace('  name: web', '\tname: web'), 'line 4'],
      ['INVALID_YAML', web + web, 'line 18: Two objects need a line with ---'],
      ['UNRENDERED_TEMPLATE', web.replace('name: web', 'name: {{ .Release.Name }}'), 'line 4'],
      ['UNRENDERED_TEMPLATE', `{{- if .Values.enabled }}\n${web}{{- end }}\n`, 'line 1'],
      ['UNRENDERED_TEMPLATE', web.replace('app:1', '"app:{{ .Values.tag }}"'), 'containers[0].image'],
      ['UNRENDERED_TEMPLATE', 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization', 'kubectl kustomize'],
      ['ALIAS_EXPANSION_TOO_LARGE', `k0: &a0 x\n${bomb.join('\n')}`, '100000'],
      ['NESTING_TOO_DEEP', 'a: &a [*a]', '100'],
      ['NESTING_TOO_DEEP', `a: ${'['.repeat(100_000)}`, '100'],
      ['NESTING_TOO_DEEP', `{"a": ${'['.repeat(100_000)}`, '100'],
      ['MANIFEST_TOO_LARGE', '#'.repeat(17 * 2 ** 20), '16 MiB'],
    ].map(([code, text, words]) => ({ code, text, words })),
  )('as $code, naming $words', async ({ code, text = '', words = '' }) => {
    expect(await refusalOf(() => manifest(text))).toEqual({ code, message: expect.stringContaining(words) });
  });

  test('but not for {{ }} where it is only text', () => {
    expect(namesIn(asYaml(withContainer({ args: ['--format={{ .Name }}'] })))).toEqual(['web']);
  });
});

describe('validateObject', () => {
  const [reduced] = manifest(withContainer({ args: ['a'] })).objects;

  test('leaves a reduced object as it is, digests included', () => {
    expect(validateObject(reduced, 'patches')).toEqual(reduced);
  });

  test('refuses an edit that the API server would', async () => {
    const edited = JSON.parse(JSON.stringify(reduced).replace('"app:1"', '"app:1","ports":[{}]')) as unknown;
    const { message } = await refusalOf(() => validateObject(edited, 'patches'));
    expect(message).toBe(
      'patches[Deployment/web].spec.template.spec.containers[0].ports[0].containerPort: This field is required',
    );
  });
});
