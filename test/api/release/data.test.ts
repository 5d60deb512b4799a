// What the release stored opens whole.
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { buildSchema, type GraphQLSchema } from 'graphql';
import { QUESTIONS } from '../../../src/engine/contract/catalog.js';
import { watchResult } from '../../../src/server/watches/watches.schemas.js';
import { dumpOf } from '../support/dumps.js';
import { everyField, schemaOf } from '../support/graphql.js';
import { eventually } from '../support/process.js';
import { TestServer } from '../support/server.js';
import { IMAGE, PASSWORD, recorded, recordedJson, releasedStorage } from './recorded.js';

const { recordedAt, secrets, replies } = recordedJson('replies');
const PLANS = Object.values(replies).filter((reply) => 'answer' in reply);
const RELEASED_SCHEMA = buildSchema(recordedJson('graphql'));
const SHOP = '/v1/clusters/shop';

const server = new TestServer({ STOWAGE_JOB_POLL_SECONDS: '0.5' });
let schema: GraphQLSchema;
beforeAll(async () => {
  await server.start(await releasedStorage());
  schema = await schemaOf(server);
});
afterAll(() => server.dispose());

/**
 * A reply but for the two things that the release had wrong: it showed credentials, and outside UTC it shifted some
 * times of creation. All was created in the minutes of the recording.
 */
function comparable(reply: unknown, isOfRelease = false) {
  const text = JSON.stringify(reply);
  return JSON.parse(isOfRelease ? text.replaceAll(`ci:${PASSWORD}@`, '') : text, (key, value) => {
    if (!/^(created|updated|revoked)At$/.test(key) || value === null) return value;
    return isOfRelease || Math.abs(Date.parse(value) - Date.parse(recordedAt)) < 600_000 ? 'at the recording' : value;
  });
}

async function query(text: string) {
  const { data, errors } = await server.graphql(text);
  expect(errors).toBeUndefined();
  return data;
}

const exportOf = async (cluster: string) =>
  gunzipSync(
    await (await fetch(`${server.url}/v1/clusters/${cluster}/snapshots/latest/export`)).arrayBuffer(),
  ).toString();

test('the recording has a plan of every question that the release had', () => {
  const questions = Object.keys(RELEASED_SCHEMA.getType('Plan').getFields()).filter((name) => name in QUESTIONS);
  expect(new Set(PLANS.map(({ question }) => question))).toEqual(new Set(questions));
});

test('settings, snapshots, history, plans, watches and tokens read as they did', async () => {
  for (const [path, reply] of Object.entries(replies)) {
    expect({ [path]: comparable(await server.get(path)) }).toMatchObject({ [path]: comparable(reply, true) });
  }
});

test.each(PLANS.map((plan) => [plan.question, plan.result, plan]))(
  'a saved %s (%s) has every field, old and new, and can be asked again',
  async (question, _, { id, answer }) => {
    const typedIn = async (source: GraphQLSchema) => {
      const fields = everyField(source.getType('Plan').getFields()[question].type);
      return (await query(`{ plan(id: "${id}") { ${question} ${fields} } }`)).plan[question];
    };
    expect(await typedIn(RELEASED_SCHEMA)).toEqual(answer);
    expect(await typedIn(schema)).toMatchObject(answer);

    const { request } = await server.get(`/v1/plans/${id}`);
    const again = await server.ask('shop', QUESTIONS[question].route, { ...request, save: false });
    expect(again.snapshot).toEqual(answer.snapshot);
  },
);

test('every plan gets its summary, with no password in it', async () => {
  const summaries = async (): Promise<unknown[]> =>
    (await server.get(`${SHOP}/plans?limit=100`)).items.map(({ summary }: { summary: unknown }) => summary);
  await eventually('all have one', async () => !(await summaries()).includes(null), 30);
  expect(await summaries()).toHaveLength(PLANS.length);
  expect(JSON.stringify(await summaries())).not.toMatch(new RegExp(`undefined|NaN|${PASSWORD}`));
});

test.each(['web', 'new', 'failing'])('the watch %s has every field, old and new', async (name) => {
  const fields = everyField(schema.getType('WatchResult'));
  const { watchResults } = await query(`{ watchResults(cluster: "shop", name: "${name}") { nodes ${fields} } }`);
  const { items } = await server.get(`${SHOP}/watches/${name}/results`);
  expect(items.map((item) => watchResult.parse(item))).toEqual(items);
  expect(comparable(watchResults.nodes)).toMatchObject(
    comparable(replies[`${SHOP}/watches/${name}/results`].items, true),
  );
});

test('a token still works, within its clusters, and a revoked one does not', async () => {
  await server.as(secrets[0]).api.get(SHOP).expect(200);
  expect((await server.as(secrets[0]).get('/v1/clusters')).totalCount).toBe(1);
  await server.as(secrets[1]).api.get(SHOP).expect(401);
});

test('an export uploads, and both it and the stored snapshot give back every object', async () => {
  const exported = recorded('export.jsonl.gz');
  const { takenAt, counts } = replies[`${SHOP}/snapshots`].items[0];
  expect(await server.upload('copy', exported)).toMatchObject({ takenAt, counts });

  const text = gunzipSync(exported).toString().replaceAll(`ci:${PASSWORD}@`, '');
  const objectsIn = (lines: string) => JSON.parse(lines.slice(lines.indexOf('\n'))).items;
  expect(objectsIn(await exportOf('shop'))).toEqual(objectsIn(text));
  // The credentials have gone into their containers' digests.
  const undigested = (lines: string) => objectsIn(lines.replaceAll(/("secretsDigest":")[^"]+/g, '$1'));
  expect(undigested(await exportOf('copy'))).toMatchObject(undigested(text));
  expect(await exportOf('copy')).not.toContain(PASSWORD);
});

test('a snapshot from the future gives way to the next upload', async () => {
  const { warnings } = await server.get('/v1/clusters/mistyped/snapshots/latest');
  expect(warnings).toContainEqual(expect.objectContaining({ code: 'TAKEN_AT_CORRECTED' }));
  const { id } = await server.upload('mistyped', dumpOf(1));
  expect(await server.get('/v1/clusters/mistyped/snapshots/latest')).toMatchObject({ id });
});

test('its watches answer a new snapshot', async () => {
  await server.upload('shop', recorded('export.jsonl.gz'), { takenAt: '2026-01-13T00:00:00Z' });
  const results = () => server.get(`${SHOP}/watches/new/results`);
  await eventually('the watch has run', async () => (await results()).totalCount === 3);
  expect((await results()).items[0]).toMatchObject({ error: null, workloads: [{ name: 'recommendations' }] });
});

test("an image's credentials are not shown, and leave the database", async () => {
  const pods = JSON.stringify(await server.get(`${SHOP}/pods?snapshot=${PLANS[0].snapshot.id}`));
  expect(pods).toContain(`"${IMAGE}"`);
  await eventually(
    'both snapshots are scrubbed',
    () => server.process.output.split('removed credentials').length === 3,
    30,
  );
  await server.process.stop();

  const { rows } = await server.storage.inspect((client) =>
    client.query(`
      SELECT 'chunk' AS place, data FROM snapshot_chunks
      UNION ALL SELECT 'plan', unnest(ARRAY[request, answer]) FROM plans
      UNION ALL SELECT 'watch', convert_to(request::text, 'UTF8') FROM watches`),
  );
  const placesOf = (text: string) =>
    new Set(
      rows
        .filter(({ place, data }) => (place === 'watch' ? data : gunzipSync(data)).includes(text))
        .map(({ place }) => place),
    );
  expect(placesOf(IMAGE)).toEqual(new Set(['chunk', 'plan', 'watch']));
  expect(placesOf(PASSWORD)).toEqual(new Set());
});
