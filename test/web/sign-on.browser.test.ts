import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { dumpOf } from '../api/support/dumps.js';
import { TestProvider } from '../api/support/identity-provider.js';
import { eventually } from '../api/support/process.js';
import { useServer } from '../api/support/server.js';
import { useVisitor } from './visitor.js';

const env = { STOWAGE_TOKEN: 'the-admin-token-of-the-browser-tests' };
const provider = new TestProvider();
beforeAll(async () => {
  await provider.start();
  Object.assign(env, provider.env);
});
afterAll(() => provider.stop());

const server = useServer(env);
const visitor = useVisitor(server, provider);
const { click, sees } = visitor;
const field = (label: string) => visitor.page.getByLabel(label, { exact: true });
const follow = (name: string) => visitor.page.getByRole('link', { name, exact: true }).click();

beforeAll(async () => {
  provider.register(`${server.url}/`);
  for (const cluster of ['prod', 'staging', 'secret']) await server.upload(cluster, dumpOf(1));
});

async function signInAs(name: string) {
  await click('single sign-on');
  await field('Name').fill(name);
  await visitor.page.keyboard.press('Enter');
}

async function expectNothingOfTheLast() {
  await follow('Fit');
  expect(await field('Manifest').innerText()).not.toContain('hunter2');
  expect(visitor.page.url() + (await visitor.page.content())).not.toContain('secret');
}

test('single sign-on leads to the link that was opened, and signing out leaves nothing to the next person', async () => {
  await visitor.open('#/fit?cluster=secret');
  await signInAs('admin');
  await field('Manifest').fill('password: hunter2');
  expect(visitor.page.url()).toBe(`${server.url}/#/fit?cluster=secret`);
  const session = server.as((await visitor.page.evaluate(() => sessionStorage.getItem('stowage.token')))!);
  await session.get('/v1/viewer');

  await click('Sign out');
  await eventually('the session ends', async () => (await session.api.get('/v1/viewer')).status === 401, 10);
  await signInAs('developer');
  await visitor.page.getByTitle('Signed in as developer').waitFor();
  await expectNothingOfTheLast();

  for (const [cluster, isDisabled] of [
    ['prod', true],
    ['staging', false],
  ] as const) {
    await field('Cluster').selectOption(cluster);
    await visitor.page.waitForFunction((name) => document.title.includes(name), cluster);
    await click('Try an example');
    expect(await visitor.page.getByRole('button', { name: 'Save and share' }).isDisabled()).toBe(isDisabled);
  }
});

test('a revoked token leaves nothing to the next person', async () => {
  const create = async (token: object) => (await server.api.post('/v1/tokens').send({ role: 'READ', ...token })).body;
  const [first, next] = [await create({ name: 'first' }), await create({ name: 'next', clusters: ['prod'] })];
  await visitor.signIn(first.secret, '#/fit?cluster=secret');
  await field('Manifest').fill('password: hunter2');
  await server.api.delete(`/v1/tokens/${first.id}`);
  await follow('Plans');
  await field('Token').fill(next.secret);
  await visitor.page.keyboard.press('Enter');
  await expectNothingOfTheLast();
});

test('someone without a role is told so, and may sign in as another', async () => {
  await visitor.open();
  await signInAs('guest');
  await sees(visitor.page.getByRole('alert'), 'No group of guest has a role here');
  await signInAs('admin');
  await visitor.page.getByTitle('Signed in as admin').waitFor();
});
