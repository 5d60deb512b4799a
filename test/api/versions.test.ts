import { beforeAll, expect, test } from '@jest/globals';
import { dumpOf, manifestOf } from './support/dumps.js';
import { useServer } from './support/server.js';

const server = useServer();
beforeAll(() => server.upload('lab', dumpOf(2), { kubernetesVersion: 'v1.34.3' }));

const manifest = manifestOf(99);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

test('answers under the version that a question names, and under its own before and after', async () => {
  const own = await server.ask('lab', 'fit', { manifest });
  const later = await server.ask('lab', 'fit', { manifest, kubernetesVersion: 'v1.37' });
  expect(own.workloads[0].message).toContain('no new claims to deallocate');
  expect(later.workloads[0].message).not.toContain('no new claims to deallocate');
  expect(codesOf(later)).toContain('OTHER_VERSION');
  expect(await server.ask('lab', 'fit', { manifest })).toEqual(own);
});

test('takes it in a query string and in GraphQL, and warns of one that is not modelled', async () => {
  const { data } = await server.graphql(
    '{ findings(cluster: "lab", kubernetesVersion: "1.40") { warnings { code } } }',
  );
  expect(codesOf(data.findings)).toContain('VERSION_NOT_MODELLED');
  expect(codesOf(await server.get('/v1/clusters/lab/findings?kubernetesVersion=1.40'))).toEqual(codesOf(data.findings));
  const { body } = await server.api.get('/v1/clusters/lab/findings?kubernetesVersion=next').expect(400);
  expect(body.errors).toMatchObject([{ path: 'kubernetesVersion' }]);
});

test('keeps feature gates in the settings, and obeys them', async () => {
  const settings = { featureGates: { DynamicResourceAllocation: false } };
  await server.upload('gated', dumpOf(2), { kubernetesVersion: 'v1.34.3' });
  expect((await server.api.put('/v1/clusters/gated').send({ settings }).expect(200)).body).toMatchObject({ settings });
  expect((await server.ask('gated', 'fit', { manifest })).workloads[0].message).not.toContain('deallocate');
});
