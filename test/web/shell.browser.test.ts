import { describe, expect, test } from '@jest/globals';
import { node } from '../support/objects.js';
import { listOf, TOKEN, useConsole } from './console.js';

const { server, visitor, open } = useConsole();
const { alert, card, click, field, sees } = visitor;

describe('the page', () => {
  test('needs no token, and loads only its own files', async () => {
    const page = await server.as(undefined).api.get('/').expect(200);
    expect(page.headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
    const script = /assets\/[\w-]+\.js/.exec(page.text)?.[0];
    await server
      .as(undefined)
      .api.get(`/${script}`)
      .expect('Cache-Control', /immutable/);
    await server.api.get('/assets/main.js').expect(404);
  });

  test('turns a wrong token down, keeps a right one over a reload, and forgets it on signing out', async () => {
    await visitor.signIn('wrong');
    await sees(alert(), 'The token is unknown');
    await field('Token').fill(TOKEN);
    await click('Sign in');
    await card('Nodes').waitFor();
    await visitor.page.reload();
    await click('Sign out');
    await field('Token').waitFor();
    expect(await visitor.page.evaluate(() => sessionStorage.length)).toBe(0);
  });

  test("asks for a token again once a reader's is revoked", async () => {
    const { id, secret } = (await server.api.post('/v1/tokens').send({ name: 'reader', role: 'READ' })).body;
    await visitor.signIn(secret, '#/upload');
    await sees(visitor.page.getByRole('main'), 'needs a token with the UPLOAD role');
    await server.api.delete(`/v1/tokens/${id}`);
    await visitor.page.getByRole('link', { name: 'Plans' }).click();
    await field('Token').waitFor();
  });

  test('lets a reader plan a drain, and not save it', async () => {
    const { secret } = (await server.api.post('/v1/tokens').send({ name: 'planner', role: 'READ' })).body;
    await visitor.signIn(secret, '#/drain?cluster=demo&node=general-1');
    const save = card('Verdict').getByRole('button', { name: 'Save and share' });
    expect(await save.isDisabled()).toBe(true);
    expect(await save.getAttribute('title')).toContain('UPLOAD role');
  });

  test('says when the server is out of reach, and tries again', async () => {
    await open('#/fit?cluster=demo');
    await field('Manifest').waitFor();
    await visitor.page.context().setOffline(true);
    await click('Try an example');
    await sees(alert(), 'The server did not answer');
    await visitor.page.context().setOffline(false);
    await click('Try again');
    await sees(card('Verdict'), 'Does not fit');
  });

  test("puts GraphQL's own errors into plain words", async () => {
    await open('#/plans?cluster=demo');
    await sees(visitor.page.getByRole('main'), 'No saved plans yet');
    // As a page of another release would ask.
    await visitor.page.route('**/graphql', (route) => route.continue({ postData: { query: '{ gone }' } }));
    await visitor.follow('Fleet');
    await sees(alert(), 'It may have been upgraded: reload the page');
  });

  test('finds a cluster that came after it was loaded', async () => {
    await open('#/plans?cluster=demo');
    await sees(visitor.page.getByRole('main'), 'No saved plans yet');
    await server.upload('late', listOf(node('newcomer')));
    await visitor.page.evaluate(() => location.assign('#/drain?cluster=late'));
    await sees(visitor.page.getByRole('main'), 'newcomer');
    expect(await field('Cluster').inputValue()).toBe('late');
  });

  test('says so when a token is held to other clusters', async () => {
    const held = { name: 'held', role: 'READ', clusters: ['other'] };
    await visitor.signIn((await server.api.post('/v1/tokens').send(held)).body.secret, '#/fit?cluster=demo');
    await sees(visitor.page.getByRole('main'), 'You have no access to demo');
  });

  test('has every view in a menu on a phone, and none is wider than the screen', async () => {
    await visitor.page.setViewportSize({ width: 375, height: 700 });
    await open('#/cluster?cluster=demo');
    await click('Menu');
    const links = visitor.page.getByRole('navigation').locator('a[href^="#"]');
    for (const label of await links.allTextContents()) {
      await visitor.page.getByRole('navigation').getByRole('link', { name: label, exact: true }).click();
      await visitor.page.waitForFunction(
        (title) => document.title.startsWith(title) && !document.querySelector('.loading, .working'),
        label,
      );
      expect([label, await visitor.page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([label, 375]);
      await click('Menu');
    }
  });

  test("follows the system's theme until it is switched", async () => {
    const background = () => visitor.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await open('#/max-pods');
    const light = await background();
    await visitor.page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).not.toBe(light);
    await click('Switch between light and dark');
    await visitor.page.reload();
    expect(await background()).toBe(light);
  });
});
