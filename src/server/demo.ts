import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { relative } from 'node:path';
import type { INestApplication } from '@nestjs/common';
import { clusterSettings } from '../engine/contract/settings.js';
import { ALL_KINDS } from '../ingest/index.js';
import { ClustersService } from './clusters/clusters.service.js';
import type { Config } from './platform/config.js';
import { packageFile, RELEASE } from '../runtime/package.js';
import { SnapshotsService } from './snapshots/snapshots.service.js';
import { UploadsService } from './snapshots/uploads.service.js';

const DEMO = 'demo';
const DUMPS = { [DEMO]: 'examples/demo-cluster.json', 'demo-autoscaled': 'examples/demo-autoscaled.json' };

export async function loadDemo(app: INestApplication): Promise<void> {
  // The prices come first, since an upload stores its cost.
  const settings = clusterSettings.parse(
    JSON.parse(await readFile(packageFile('examples/demo-settings.json'), 'utf8')),
  );
  await app.get(ClustersService).put(DEMO, { settings });
  for (const [cluster, file] of Object.entries(DUMPS)) {
    const body = createReadStream(packageFile(file));
    await app.get(UploadsService).upload({ cluster, body, kinds: [...ALL_KINDS] });
  }
}

function quoted(word: string): string {
  return /^[\w@./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The shorter of the path from here and the full one. */
function examplePath(): string {
  const full = packageFile('examples/deployment.yaml');
  const fromHere = relative(process.cwd(), full);
  return fromHere.startsWith('..') ? full : fromHere;
}

/** What someone who has just started Stowage can do next. */
export async function greeting(app: INestApplication, url: string, config: Config): Promise<string> {
  const [demo] = await app.get(SnapshotsService).latestOf([DEMO]);
  const curl = config.isOpen ? 'curl' : 'curl -H "Authorization: Bearer $STOWAGE_TOKEN"';
  const fit = `${curl} --data-binary ${quoted(`@${examplePath()}`)} ${url}/v1/clusters/${DEMO}/fit`;
  return [
    '',
    `Stowage ${RELEASE} is at ${url}, with its data in ${config.database.dataDir}`,
    `REST: ${url}/docs    GraphQL: ${url}/graphql`,
    ...(demo ? ['', 'Does a Deployment fit on the demo cluster?', '', `  ${fit}`] : []),
    '',
  ].join('\n');
}
