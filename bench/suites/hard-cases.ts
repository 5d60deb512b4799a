import { DRAIN, DRAINABILITY, MANY_WORKLOADS, posted } from '../catalog.js';
import { newDeployment, preferred } from '../cluster.js';
import type { ClusterKind } from '../clusters.js';
import { freshWorkload, type Question, raceReplicas, timeFit } from '../questions.js';
import { counted, duration, measureTable, type Row } from '../report.js';
import type { Site } from '../site.js';
import type { Suite } from './suite.js';

const AFFINITY: Question = {
  name: 'Fit of replicas with preferred pod affinity',
  time: ({ service, cluster, nodes }) =>
    timeFit(service, cluster, [freshWorkload(raceReplicas(nodes), (app) => preferred('podAffinity', app))]),
};
const NOWHERE = posted('A pod that fits nowhere, with every verdict and hints', 'fit', {
  manifest: JSON.stringify(newDeployment('huge', 1, { cpu: '30' })),
});
const OWN = 'Every pod with its own shape:';

/** Questions on which the shortcuts help least. */
export const hardCases: Suite = (bench) => {
  const row = (name: string, kind: ClusterKind, time: (site: Site) => Promise<number> | number): Row => ({
    name,
    measure: async () => ({ cells: [duration(await time(await bench.site(kind, bench.nodes)))] }),
  });
  const timeOf = (question: Question) => async (site: Site) => (await site.costOf(question)).ms;
  return measureTable(
    `Hard cases on ${counted(bench.nodes)} nodes`,
    ['Time'],
    [
      ...[MANY_WORKLOADS, AFFINITY, NOWHERE].map((question) => row(question.name, 'mixed', timeOf(question))),
      row(`${OWN} upload`, 'own-shapes', ({ opening }) => opening.upload.ms),
      row(`${OWN} constrained fit`, 'own-shapes', ({ opening }) => opening.firstFits.constrained),
      row(`${OWN} drain of one node`, 'own-shapes', timeOf(DRAIN)),
      row(`${OWN} drainability`, 'own-shapes', timeOf(DRAINABILITY)),
    ],
  );
};
