import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { freshWorkload, timeFit } from '../questions.js';
import { duration, megabytes, printTable, target, times } from '../report.js';
import { withService } from '../service.js';
import type { Suite } from './suite.js';

const CLUSTER = 'storage';

function loadedBytes(dumpPath: string): number {
  const script = fileURLToPath(new URL('../loaded-size.ts', import.meta.url));
  const output = execFileSync(process.execPath, ['--expose-gc', '--import', 'tsx', script, dumpPath], {
    encoding: 'utf8',
  });
  return (JSON.parse(output) as { bytes: number }).bytes;
}

/** What a snapshot costs to upload, to keep and to load again. */
export const storage: Suite = async ({ nodes, dump }) => {
  const file = await dump('json', nodes);
  const { ms, body, peakBytes, firstMs } = await withService(async (service) => {
    const upload = { ...(await service.upload(CLUSTER, file)), peakBytes: service.peakBytes };
    await service.stop();
    await service.start();
    return { ...upload, firstMs: await timeFit(service, CLUSTER, [freshWorkload(1)]) };
  });
  const share = (100 * body.storedBytes) / file.bytes;
  const loaded = loadedBytes(file.path);
  printTable(`A dump of ${nodes} nodes and ${megabytes(file.bytes)}`, [
    ['Measure', 'Result', 'Target'],
    [
      'Upload',
      `${duration(ms)}, ${times(ms / file.parseMs)} the ${duration(file.parseMs)} of \`JSON.parse\``,
      target('at most 3×', ms <= 3 * file.parseMs),
    ],
    ["The server's peak memory", megabytes(peakBytes), target('under 1,500 MB', peakBytes < 1.5e9)],
    ['Stored size', `${megabytes(body.storedBytes)}, ${share.toFixed(1)}%`, target('under 3%', share < 3)],
    [
      'First answer after a restart',
      `${duration(firstMs)}, ${Math.round((100 * firstMs) / ms)}% of the upload`,
      target('under 20%', firstMs < ms / 5),
    ],
    ['The loaded snapshot', megabytes(loaded), target('under 300 MB', loaded < 3e8)],
  ]);
};
