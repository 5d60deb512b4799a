import type { Labels, Taint } from '../../../src/engine/kubernetes/index.js';
import type { NodeDescription } from '../../support/kubernetes/control-plane.js';
import { GPU, IMAGES, ZONE, ZONES } from './objects.js';
import type { Random } from './random.js';
import type { Theme } from './themes.js';

export const TAINTS: readonly Taint[] = [
  { key: 'dedicated', value: 'batch', effect: 'NoSchedule' },
  { key: 'dedicated', value: 'db', effect: 'NoExecute' },
  { key: GPU, effect: 'NoSchedule' },
  { key: 'spot', value: 'true', effect: 'PreferNoSchedule' },
  { key: 'aging', effect: 'PreferNoSchedule' },
];

export const NODE_LABELS = {
  [ZONE]: ZONES,
  pool: ['general', 'compute', 'memory'],
  disk: ['ssd', 'hdd'],
  rack: ['r1', 'r2', 'r3', 'r4', ''],
  generation: ['3', '5', '07', '12', 'new'],
};

const IMAGE_BYTES = [40e6, 1900e6, 350e6];

const withoutGaps = (map: Record<string, string | undefined>): Labels => JSON.parse(JSON.stringify(map)) as Labels;

export function generateNodes(random: Random, theme: Theme): NodeDescription[] {
  return random.times(3, theme.crowded ? 7 : 14, (index) => ({
    name: `node-${String(index + 1).padStart(2, '0')}`,
    labels: withoutGaps({
      [ZONE]: random.maybePick(0.9, ZONES),
      pool: random.pick(NODE_LABELS.pool),
      disk: random.maybePick(0.6, NODE_LABELS.disk),
      rack: random.maybePick(0.8, NODE_LABELS.rack),
      generation: random.maybePick(0.7, NODE_LABELS.generation),
    }),
    taints: random.maybe(0.15 + theme.nodeRules / 2, () => random.some(TAINTS, 1, 2)),
    unschedulable: random.chance(0.07),
    allocatable: theme.crowded ? { cpu: '4', memory: '16Gi', pods: random.pick(['6', '30']) } : allocatable(random),
    images: IMAGES.map((image, position) => ({
      names: [image.includes(':') ? image : `${image}:latest`],
      sizeBytes: IMAGE_BYTES[position] ?? 0,
    })).filter(() => random.chance(0.3)),
  }));
}

function allocatable(random: Random): Labels {
  return withoutGaps({
    cpu: random.pick(['2', '3920m', '4', '7910m', '16', '96']),
    memory: random.pick(['4Gi', '7634564Ki', '16G', '32Gi', '1536Gi']),
    pods: random.pick(['4', '8', '29', '110', '110']),
    'ephemeral-storage': random.maybePick(0.8, ['20Gi', '95491281146']),
    'hugepages-2Mi': random.maybePick(0.3, ['0', '512Mi']),
    [GPU]: random.maybePick(0.35, ['1', '4']),
  });
}
