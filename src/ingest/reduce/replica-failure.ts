import type { Condition } from '../../engine/kubernetes/index.js';
import { text } from './scalars.js';
import { amended, each, listOf, some } from './structures.js';

const NAME = String.raw`[\w./-]{1,253}`;
const AMOUNTS = String.raw`[\w./=,+-]{1,1000}`;

/** Who refused a pod, in the API server's own words. What a policy or a webhook adds may quote any field of the pod. */
const CAUSES = [
  `exceeded quota: ${NAME}, requested: ${AMOUNTS}, used: ${AMOUNTS}, limited: ${AMOUNTS}`,
  `(?:exceeded|failed) quota: ${NAME}`,
  'insufficient quota to (?:match these scopes|consume)',
  String.raw`violates PodSecurity "\w+:[\w.]+"`,
  `ValidatingAdmissionPolicy '${NAME}'(?: with binding '${NAME}')? denied request`,
  `admission webhook "${NAME}" denied the request`,
  `failed calling webhook "${NAME}"`,
  `no PriorityClass with name ${NAME} was found`,
  `RuntimeClass "${NAME}" not found`,
  `serviceaccount "${NAME}" not found`,
  `(?:(?:minimum|maximum) ${NAME} usage|${NAME} max limit to request ratio) per (?:Container|Pod)`,
  'unable to validate against any security context constraint',
  'pod node label selector conflicts with its (?:namespace|project) node label selector',
];
const CAUSE = new RegExp(CAUSES.join('|'));

const condition = some(each(text, 'type', 'status', 'reason', 'message'), 'type', 'status');

/** Of a controller's conditions, only the one that says that it cannot create pods. */
export const replicaFailure = amended<Condition[]>(listOf(condition), (conditions) => {
  const failure = conditions.find(({ type, status }) => type === 'ReplicaFailure' && status === 'True');
  if (failure === undefined) return undefined;
  const { message = '', ...rest } = failure;
  const [cause] = CAUSE.exec(message) ?? [];
  return [cause === undefined ? rest : { ...rest, message: cause }];
});
