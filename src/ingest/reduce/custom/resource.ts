import type { Fields, Leaves } from '../../../engine/operators/fields.js';
import { isFields, isList } from '../../values.js';
import { port, securityContext } from '../container.js';
import { imageName } from '../images.js';
import { dnsLabel, kubeObject, labels, resourceList, templateMeta } from '../meta.js';
import { affinity, nodeAffinity, podAffinity, tolerations, topologySpreadConstraints } from '../placement.js';
import { podSpecFields, podTemplate } from '../pod.js';
import type { Reader } from '../reading.js';
import { resources } from '../resources.js';
import { count, countOrPercent, flag, oneOf, quantity, refuseType } from '../scalars.js';
import { labelSelector } from '../selectors.js';
import { each, listOf, some } from '../structures.js';
import { volume, volumeTraits } from '../volumes.js';

/** The message never quotes the value: a field of this name may hold anything in another version of the resource. */
function spelled(pattern: RegExp, expected: string): Reader {
  return (value, reading) => {
    if (typeof value !== 'string' && typeof value !== 'number') return refuseType(expected, value, reading);
    if (value === '') return undefined;
    if (!pattern.test(String(value))) return refuseType(expected, value, reading);
    return String(value);
  };
}

const partialContainerFields = {
  name: dnsLabel,
  image: imageName,
  resources,
  securityContext,
  ports: listOf(port),
  restartPolicy: oneOf('Always', 'OnFailure', 'Never'),
};
const namedContainers = listOf(some(partialContainerFields, 'name'));
const partialSpec = some({
  ...podSpecFields,
  containers: listOf(some(partialContainerFields)),
  initContainers: namedContainers,
});
const partialTemplate = some({ metadata: templateMeta, spec: partialSpec });
const claimSpec = some({ ...volumeTraits, resources: some(each(resourceList, 'requests')), selector: labelSelector });

const LEAVES: Readonly<Record<keyof Leaves, Reader>> = {
  count,
  flag,
  share: countOrPercent,
  word: spelled(/^[\w./+-]{1,317}$/, 'a name'),
  numeral: spelled(/^\d{1,9}(\.\d+)?$/, 'a number'),
  quantity,
  javaSize: spelled(/^\d{1,15}[kmgtp]?b?$/i, 'a size such as 512m or 4g'),
  image: imageName,
  labels,
  metadata: templateMeta,
  selector: labelSelector,
  resources,
  affinity,
  nodeAffinity,
  podAffinity,
  tolerations,
  spread: topologySpreadConstraints,
  podSecurity: podSpecFields.securityContext,
  containerSecurity: securityContext,
  containers: namedContainers,
  volumes: listOf(volume),
  claimSpec,
  claims: listOf(some({ metadata: some({ name: dnsLabel }, 'name'), spec: claimSpec }, 'metadata', 'spec')),
  template: podTemplate,
  partialTemplate,
  templateOrSpec: (value, reading) =>
    (isFields(value) && 'containers' in value ? partialSpec : partialTemplate)(value, reading),
};

function readerOf(fields: Fields): Reader {
  if (typeof fields === 'string') return LEAVES[fields];
  if (isList(fields)) return listOf(readerOf(fields[0]));
  return some(Object.fromEntries(Object.entries<Fields>(fields).map(([name, inner]) => [name, readerOf(inner)])));
}

/** Keeps what an adapter has listed of a resource's spec, and nothing else. */
export function resourceReader(fields: Fields): Reader {
  return kubeObject({ spec: readerOf(fields) });
}
