// The plans of release 0.1.0 lack fields that today's views draw.
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { recordedJson, releasedStorage } from '../api/release/recorded.js';
import { TestServer } from '../api/support/server.js';
import { TOKEN } from './console.js';
import { useVisitor } from './visitor.js';

const replies: { id: string; question: string }[] = Object.values(recordedJson('replies').replies);
const server = new TestServer({ STOWAGE_TOKEN: TOKEN });
beforeAll(async () => server.start(await releasedStorage()));
afterAll(() => server.dispose());
const visitor = useVisitor(server);

test('every plan that the release saved opens with its verdict', async () => {
  await visitor.signIn(TOKEN, '#/plans?cluster=shop');
  await visitor.card('Saved plans').waitFor();
  for (const { id, question } of replies.filter((reply) => 'answer' in reply)) {
    await visitor.page.evaluate((route) => location.assign(route), `#/plans/${id}?cluster=shop`);
    await visitor.field('Link to this plan').filter({ hasText: id }).or(visitor.alert()).waitFor();
    const text = await visitor.page.getByRole('main').innerText();
    expect([question, text]).toEqual([question, expect.stringContaining('Snapshot taken')]);
    expect(text).not.toMatch(/undefined|NaN/);
  }
});
