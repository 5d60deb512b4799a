import { deviceDemandsOf } from '../../devices/extended-resources.js';
import { formatUnits } from '../../model/requests.js';
import { type Ladder, only } from '../fixes/fix.js';
import { nearKey } from '../../base/near-words.js';
import { editingSpec, type HintRule, quantitiesOf, type Subject, type Suspicion } from './subject.js';

/** From here on, a number of cores with no unit reads like millicores. */
const LIKELY_MILLICORES = 50;

function inMillicores(subject: Subject): Ladder[] {
  const slips = quantitiesOf(subject.spec, 'cpu').filter(({ text }) => Number(text) >= LIKELY_MILLICORES);
  const edits = slips.map(({ path, text }) => [path, `${text}m`] as const);
  const [first] = slips;
  return first ? [only(editingSpec(`Give cpu in millicores: ${first.text}m.`, subject, edits))] : [];
}

function notOffered(subject: Subject, resource: string): Suspicion {
  const offered = new Set<string>();
  for (const { object } of subject.session.cluster.nodes.all) {
    for (const [name, amount] of Object.entries(object.status?.allocatable ?? {}))
      if (amount !== '0') offered.add(name);
  }
  offered.delete(resource);
  const meant = nearKey(resource, [...offered].sort());
  const code = 'RESOURCE_NOT_OFFERED';
  if (meant === undefined) return { code, message: `No node offers any ${resource}.`, remedies: [] };
  const edits = quantitiesOf(subject.spec, resource).flatMap(({ path, text }) => [
    [path, undefined] as const,
    [[...path.slice(0, -1), meant], text] as const,
  ]);
  return {
    code,
    message: `No node offers any ${resource}, but some offer ${meant}.`,
    remedies: [only(editingSpec(`Ask for ${meant}.`, subject, edits))],
    mayHideMore: true,
  };
}

/** No amount of freeing helps: the pod needs a bigger node, or a smaller request. */
export const requestExceedsEveryNode: HintRule = (subject) => {
  const survey = subject.failure?.survey;
  if (!survey) return [];
  const { all, resources } = subject.session.cluster.nodes;
  const metByDevices = deviceDemandsOf(subject.session.cluster, survey.pod.shape.demands);
  return survey.pod.shape.demands.flatMap(({ name, amount }): Suspicion[] => {
    if (metByDevices.some((demand) => demand.name === name)) return [];
    const { allocatable } = resources.get(name);
    const largestOf = (nodes: typeof all): number =>
      nodes.reduce((most, node) => Math.max(most, allocatable.at(node)), 0);
    const overall = largestOf(all);
    if (overall === 0) return [notOffered(subject, name)];
    const largest = amount > overall || survey.eligible.length === 0 ? overall : largestOf(survey.eligible);
    if (amount <= largest) return [];
    const which = largest === overall ? 'the largest node' : 'the largest node that it may use';
    return [
      {
        code: 'REQUEST_EXCEEDS_EVERY_NODE',
        message: `The pod requests ${formatUnits(name, amount)} of ${name}, and ${which} has ${formatUnits(name, largest)} in all.`,
        remedies: name === 'cpu' ? inMillicores(subject) : [],
        mayHideMore: true,
      },
    ];
  });
};
