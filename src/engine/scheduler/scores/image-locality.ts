import { countOf } from '../../base/collections.js';
import { localScorer } from '../framework/define.js';
import { SKIP } from '../framework/plugin.js';
import { percent } from './arithmetic.js';

const MIB = 1024 * 1024;
const SMALLEST_SUM = 23 * MIB;
const LARGEST_PER_CONTAINER = 1000 * MIB;

function withTag(image: string): string {
  return image.lastIndexOf(':') <= image.lastIndexOf('/') ? `${image}:latest` : image;
}

/**
 * Prefers nodes that have the pod's images, the more so the larger and the more widespread those are.
 * Mirrors pkg/scheduler/framework/plugins/imagelocality/image_locality.go.
 */
export const imageLocality = localScorer({
  name: 'ImageLocality',
  defaultWeight: 1,
  reads: { pod: ['images', 'volumeImages'], cluster: ['images', 'presentNodes', 'rules'] },
  preScore(pod, { images, presentNodes: nodes, rules }) {
    if (images.size === 0) return SKIP;
    const total = nodes.all.length;
    const wanted = rules.scoresImageVolumes ? [...pod.images, ...pod.volumeImages] : pod.images;
    const held = wanted.map(withTag).flatMap((name) => {
      const image = images.get(name);
      if (image === undefined) return [];
      const holders =
        total === nodes.indexed.length ? image.nodes.size : countOf([...image.nodes], (node) => node.present);
      return { name, worth: Math.trunc(image.bytes * (holders / total)) };
    });
    if (held.reduce((sum, { worth }) => sum + worth, 0) <= SMALLEST_SUM) return SKIP;
    return { held, largest: LARGEST_PER_CONTAINER * (rules.imageVolumesRaiseBound ? wanted : pod.images).length };
  },
  score({ held, largest }, { images }) {
    const parts = held.map(({ name, worth }) => ({ worth, holders: images.get(name)?.nodes }));
    return (node) => {
      let sum = 0;
      for (const { worth, holders } of parts) if (holders?.has(node)) sum += worth;
      return percent(Math.min(largest, Math.max(SMALLEST_SUM, sum)) - SMALLEST_SUM, largest - SMALLEST_SUM);
    };
  },
});
