import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { UnsecuredJWT, decodeJwt, SignJWT } from 'jose';
import { dumpOf } from './support/dumps.js';
import { AUDIENCE, CONSOLE_URL, newKey, TestProvider } from './support/identity-provider.js';
import { eventually } from './support/process.js';
import { TestServer } from './support/server.js';
import { POSTGRES_URL } from './support/storage.js';

const TOKEN = 'the-admin-token-beside-single-sign-on';
const provider = new TestProvider();
let server: TestServer;

beforeAll(async () => {
  await provider.start();
  provider.isDown = true;
  server = await new TestServer({ ...provider.env, STOWAGE_TOKEN: TOKEN }).start();
  for (const cluster of ['prod', 'staging', 'secret']) await server.upload(cluster, dumpOf(1));
});

afterAll(async () => {
  provider.stop();
  await server.dispose();
});

const viewer = (secret: string, replica = server) => replica.as(secret).api.get('/v1/viewer');
const stranger = (replica = server) => replica.as(undefined).api;
const secondsFromNow = (seconds: number) => Date.now() / 1000 + seconds;

async function begin(name: string) {
  const { body } = await stranger().get('/sso/authorization').query({ redirectUri: CONSOLE_URL }).expect(200);
  return { callbackUrl: await provider.visit(body.url, name), verifier: body.verifier };
}
const finish = (callback: object, replica = server) => stranger(replica).post('/sso/session').send(callback);
const signIn = async (name: string, replica = server) =>
  (await finish(await begin(name), replica).expect(201)).body.secret;

test('tokens work while the provider is away, and JWTs once it is back', async () => {
  const { secret } = (await server.api.post('/v1/tokens').send({ name: 'ci', role: 'READ' })).body;
  await viewer(secret).expect(200);
  await viewer(await provider.sign()).expect(503, /IDENTITY_PROVIDER_UNAVAILABLE/);
  provider.isDown = false;
  await viewer(await provider.sign()).expect(200);
  await stranger().get('/v1/viewer').expect(401);
});

describe('a JWT', () => {
  beforeAll(() => void (provider.isDown = false));

  test("has each group's role on that group's clusters, in both APIs", async () => {
    const caller = server.as(await provider.issue());
    await caller.upload('staging', dumpOf(1));
    await caller.send('/v1/clusters/prod/snapshots', dumpOf(1)).expect(403);
    await caller.get('/v1/clusters/prod');
    await caller.api.get('/v1/clusters/secret').expect(403);
    await caller.api.get('/v1/tokens').expect(403);
    const { data } = await caller.graphql('{ clusters { nodes { name } } }');
    expect(data.clusters.nodes).toEqual([{ name: 'prod' }, { name: 'staging' }]);
  });

  test.each<[string, () => Promise<string>, string]>([
    ['from another issuer', () => provider.sign({ iss: `${provider.url}/other` }), '"iss"'],
    ['for another audience', () => provider.issue('https://other.example'), '"aud"'],
    ['for no audience', () => provider.sign({ aud: undefined }), '"aud"'],
    ['that has expired', () => provider.sign({ exp: secondsFromNow(-60) }), '"exp"'],
    ['that never expires', () => provider.sign({ exp: undefined }), '"exp"'],
    ['that is not valid yet', () => provider.sign({ nbf: secondsFromNow(600) }), '"nbf"'],
    ['about nobody', () => provider.sign({ sub: undefined }), '"sub"'],
    ['signed with an unknown key', async () => provider.sign({}, await newKey()), 'no applicable key'],
    [
      'signed with another key of the same name',
      async () => provider.sign({}, { ...(await newKey()), kid: provider.keys[0].kid }),
      'signature',
    ],
    ['that is not signed', async () => new UnsecuredJWT(decodeJwt(await provider.sign())).encode(), '"alg"'],
    [
      "signed with the client's secret",
      async () =>
        new SignJWT(decodeJwt(await provider.sign()))
          .setProtectedHeader({ alg: 'HS256' })
          .sign(Buffer.from(provider.env.STOWAGE_OIDC_CLIENT_SECRET)),
      '"alg"',
    ],
    ['that is garbled', async () => 'a.b.c', 'not valid'],
  ])('%s is refused, with the reason', async (_, jwt, reason) => {
    expect((await viewer(await jwt()).expect(401)).body.detail).toContain(reason);
  });

  test('may have several audiences, one group as a string, and a clock that is a little off', async () => {
    const jwt = await provider.sign({ aud: ['other', AUDIENCE], groups: 'sre', nbf: secondsFromNow(10) });
    expect((await viewer(jwt).expect(200)).body).toMatchObject({ name: 'admin', role: 'ADMIN', clusters: null });
  });

  test.each([
    [['choir', 'SRE'], /STOWAGE_OIDC_GRANTS/],
    [undefined, /STOWAGE_OIDC_GROUPS_CLAIM/],
  ])('with the groups %j has no role, and is told which setting decides', async (groups, setting) => {
    await viewer(await provider.sign({ groups })).expect(403, setting);
  });

  test('follows the rotation of keys, with no restart', async () => {
    const [old, before] = [provider.keys[0], await provider.issue()];
    const accepted = (jwt: string) => eventually('the key is read', async () => (await viewer(jwt)).ok, 10);
    provider.publish([await newKey(), old]);
    await accepted(await provider.issue());
    await viewer(before).expect(200);

    provider.publish([await newKey()]);
    await accepted(await provider.issue());
    await viewer(before).expect(401);
  });
});

describe('a sign-in', () => {
  beforeAll(() => void (provider.isDown = false));

  test('gives a session until its own sign-out, and no secret is logged', async () => {
    const [secret, another] = [await signIn('developer'), await signIn('developer')];
    expect((await viewer(secret).expect(200)).body).toMatchObject({
      name: 'developer',
      grants: [
        { role: 'READ', clusters: ['prod', 'staging'] },
        { role: 'UPLOAD', clusters: ['staging'] },
      ],
    });
    await server.as(secret).api.delete('/sso/session').expect(204);
    await viewer(secret).expect(401);
    await viewer(another).expect(200);
    expect(await server.process.logged('signed in')).toMatchObject({ user: 'developer' });
    for (const hidden of [secret, provider.env.STOWAGE_OIDC_CLIENT_SECRET, 'eyJ']) {
      expect(server.process.output).not.toContain(hidden);
    }
  });

  test('is finished once, and only by the tab that began it', async () => {
    const [mine, theirs] = [await begin('admin'), await begin('admin')];
    await finish({ ...theirs, verifier: mine.verifier }).expect(401, /state/);
    await finish(mine).expect(201);
    await finish(mine).expect(401, /invalid_grant/);
  });

  test('is refused where the answer names another issuer', async () => {
    const callback = await begin('admin');
    const url = new URL(callback.callbackUrl);
    url.searchParams.set('iss', 'https://other.example');
    await finish({ ...callback, callbackUrl: url.href }).expect(401, /iss/);
  });

  test('says why the provider or the groups turn someone down', async () => {
    await finish(await begin('nobody')).expect(401, /access_denied/);
    await finish(await begin('guest')).expect(403, /No group of guest/);
  });

  test('takes only a small, whole body', async () => {
    await finish({ callbackUrl: CONSOLE_URL }).expect(400, /verifier/);
    await finish({ callbackUrl: CONSOLE_URL, verifier: 'x'.repeat(100_000) }).expect(413);
  });

  // The embedded database has one process.
  (POSTGRES_URL ? describe : describe.skip)('beside a replica with other settings', () => {
    let other: TestServer;
    beforeAll(async () => {
      const grants = JSON.stringify([{ group: 'sre', role: 'READ' }]);
      const env = { ...provider.env, STOWAGE_OIDC_GRANTS: grants, STOWAGE_OIDC_SESSION_SECONDS: '1' };
      other = await new TestServer(env).start(server.storage);
    });
    afterAll(() => other.process.stop('SIGKILL'));

    test("holds there, under that replica's grants, and ends on both", async () => {
      const secret = await signIn('admin');
      expect((await viewer(secret, other).expect(200)).body.role).toBe('READ');
      await viewer(await signIn('developer'), other).expect(401);
      await other.as(secret).api.delete('/sso/session').expect(204);
      await viewer(secret).expect(401);
    });

    test('may be finished there, and expires', async () => {
      const secret = await signIn('admin', other);
      await eventually('the session ends', async () => (await viewer(secret)).status === 401, 10);
    });
  });
});
