import { formatUnits } from '../../model/requests.js';
import type { HintRule } from './subject.js';

/** A dashboard's total says that there is room, and no one node has it. */
export const roomIsFragmented: HintRule = ({ session, failure }) => {
  const survey = failure?.survey;
  if (!survey || survey.pod.pinnedTo !== null) return [];
  return survey.pod.shape.demands.flatMap(({ name, amount }) => {
    const resource = session.cluster.nodes.resources.get(name);
    if (survey.full.every((node) => amount > resource.allocatable.at(node))) return [];
    const free = survey.full.map((node) => Math.max(0, resource.free(node)));
    const total = free.reduce((sum, room) => sum + room, 0);
    const most = free.reduce((largest, room) => Math.max(largest, room), 0);
    if (total < amount || most >= amount) return [];
    const [inAll, onOne, wanted] = [total, most, amount].map((units) => formatUnits(name, units));
    return {
      code: 'ROOM_IS_FRAGMENTED',
      message: `The nodes that the pod may use have ${inAll} of ${name} free in all, but at most ${onOne} on one node, and it needs ${wanted}.`,
      remedies: [],
    };
  });
};
