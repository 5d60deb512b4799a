import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Bench } from '../bench.js';
import type { ClusterKind } from '../clusters.js';
import { freshWorkload, timeFit } from '../questions.js';
import { counted, duration, measureTable, megabytes, type Row, times } from '../report.js';
import { withService } from '../service.js';
import { Site } from '../site.js';
import type { Suite } from './suite.js';

const percent = (share: number): string => `${(100 * share).toPrecision(2)}%`;

function loadedBytes(dumpPath: string): number {
  const script = fileURLToPath(new URL('../loaded-size.ts', import.meta.url));
  const output = execFileSync(process.execPath, ['--expose-gc', '--import', 'tsx', script, dumpPath], {
    encoding: 'utf8',
  });
  return (JSON.parse(output) as { bytes: number }).bytes;
}

type Measure = (site: Site) => Promise<[result: string, isMet: boolean]> | [result: string, isMet: boolean];

function row(bench: Bench, kind: ClusterKind, name: string, target: string, measure: Measure): Row {
  return {
    name,
    target,
    async measure() {
      const [result, isMet] = await measure(await bench.site(kind, bench.nodes));
      return { cells: [result], isMet };
    },
  };
}

function jsonUpload(bench: Bench, kind: ClusterKind, most: number): Row {
  return row(bench, kind, `Upload of the ${kind} dump`, `At most ${most}×`, ({ dump, opening: { upload } }) => [
    `${megabytes(dump.bytes)} in ${duration(upload.ms)}, ${times(upload.ms / dump.parseMs)} \`JSON.parse\``,
    upload.ms <= most * dump.parseMs,
  ]);
}

/** What a snapshot costs to upload, to keep and to load again. */
export const storage: Suite = (bench) =>
  measureTable(
    `Snapshots of ${counted(bench.nodes)} nodes`,
    ['Result'],
    [
      jsonUpload(bench, 'mixed', 3),
      jsonUpload(bench, 'plain', 2),
      row(bench, 'plain', 'Upload of the plain dump as YAML', 'At most 3×', async ({ opening: { upload } }) => {
        bench.pauseSites();
        const dump = await bench.dump('plain', bench.nodes, 'yaml');
        const { ms } = await withService((service) => service.upload(Site.CLUSTER, dump));
        return [`${megabytes(dump.bytes)} in ${duration(ms)}, ${times(ms / upload.ms)} JSON`, ms <= 3 * upload.ms];
      }),
      row(
        bench,
        'mixed',
        'Peak memory of the upload and the first fits',
        'Under 1,500 MB',
        ({ opening: { peakBytes } }) => [megabytes(peakBytes), peakBytes < 1.5e9],
      ),
      row(bench, 'mixed', 'The loaded snapshot', 'Under 300 MB', ({ dump }) => {
        const bytes = loadedBytes(dump.path);
        return [megabytes(bytes), bytes < 3e8];
      }),
      row(bench, 'plain', 'Stored size of the plain dump', 'Under 3%', ({ dump, opening: { upload } }) => {
        const share = upload.body.storedBytes / dump.bytes;
        return [`${megabytes(upload.body.storedBytes)}, ${percent(share)}`, share < 0.03];
      }),
      row(bench, 'mixed', 'First answer after a restart', 'Under 10%', async ({ service, opening: { upload } }) => {
        const firstStartMs = service.startMs;
        await service.restart();
        const ms = await timeFit(service, Site.CLUSTER, [freshWorkload(1)]);
        const start = `the start takes ${duration(service.startMs)}, and ${duration(firstStartMs)} with no snapshot`;
        return [`${duration(ms)}, ${percent(ms / upload.ms)} of the upload; ${start}`, ms < upload.ms / 10];
      }),
    ],
  );
