import { allContainers } from '../../model/requests.js';
import { type Scorer, SKIP } from '../framework/plugin.js';
import { percent } from './arithmetic.js';

const MIB = 1024 * 1024;
const SMALLEST_SUM = 23 * MIB;
const LARGEST_PER_CONTAINER = 1000 * MIB;

function withTag(image = ''): string {
  return image.lastIndexOf(':') <= image.lastIndexOf('/') ? `${image}:latest` : image;
}

/** Prefers nodes that have the pod's images, the more so the larger and the more widespread those are. */
export const imageLocality: Scorer = {
  name: 'ImageLocality',
  defaultWeight: 1,
  prepare({ shape }, { nodes }) {
    const index = nodes.images;
    if (index.size === 0) return SKIP;
    const containers = allContainers(shape.spec);
    const total = nodes.all.length;
    const images = containers.flatMap((container) => {
      const name = withTag(container.image);
      const image = index.get(name);
      if (image === undefined) return [];
      const holders =
        total === nodes.indexed.length ? image.nodes.size : [...image.nodes].filter((node) => node.present).length;
      return { name, nodes: image.nodes, worth: Math.trunc(image.bytes * (holders / total)) };
    });
    if (images.reduce((sum, { worth }) => sum + worth, 0) <= SMALLEST_SUM) return SKIP;

    const largest = LARGEST_PER_CONTAINER * containers.length;
    return {
      key: `${containers.length} ${images.map(({ name, worth }) => `${name}=${worth}`).join()}`,
      score(node) {
        let sum = 0;
        for (const image of images) if (image.nodes.has(node)) sum += image.worth;
        return percent(Math.min(largest, Math.max(SMALLEST_SUM, sum)) - SMALLEST_SUM, largest - SMALLEST_SUM);
      },
    };
  },
};
