import { freshWorkload, median, raceReplicas, timeDrain, timeDrainability, timeFit, timeRace } from '../questions.js';
import { duration, printTable, target, times } from '../report.js';
import { withService } from '../service.js';
import type { Suite } from './suite.js';

const CLUSTER = 'answers';

/** The main questions, beside the real scheduler. */
export const answers: Suite = async ({ nodes, dump, scheduler }) => {
  const file = await dump('json', nodes);
  await withService(async (service) => {
    await service.upload(CLUSTER, file);
    const row = (name: string, ms: number, theirs: number | undefined, wanted: number | null) => [
      name,
      duration(ms),
      theirs === undefined ? 'not installed' : duration(theirs),
      theirs === undefined ? '' : times(theirs / ms),
      theirs === undefined || wanted === null ? '' : target(times(wanted), theirs / ms >= wanted),
    ];
    const [race, one, all] = nodes === 5000 ? [1000, 1000, 5] : [nodes === 1000 ? 250 : null, null, null];
    const fitOf = `Fit of ${raceReplicas(nodes)} replicas`;
    printTable(`Answers on ${nodes} nodes`, [
      ['Question', 'Stowage', 'kube-scheduler', 'Ratio', 'Target'],
      row(`${fitOf}, plain`, await timeRace(service, CLUSTER, nodes, 'plain'), scheduler?.plain, race),
      row(
        `${fitOf}, constrained`,
        await timeRace(service, CLUSTER, nodes, 'constrained'),
        scheduler?.constrained,
        race,
      ),
      row(
        'Fit of one replica, with every verdict',
        await median(() => timeFit(service, CLUSTER, [freshWorkload(1)], { verdicts: true })),
        scheduler?.plain,
        one,
      ),
      row(
        'Drain of one node',
        await median((run) => timeDrain(service, CLUSTER, (run * 431) % nodes)),
        scheduler?.plain,
        one,
      ),
      row(
        'Drainability of every node',
        await median(() => timeDrainability(service, CLUSTER, nodes), 3),
        scheduler?.plain,
        all,
      ),
    ]);
  });
};
