import type {
  IntOrPercent,
  JobSpec,
  Labels,
  LabelSelector,
  PodTemplate,
  StatefulSet,
  UpdateStrategy,
} from '../../engine/kubernetes/index.js';
import { checkMounts } from './pod-rules.js';
import type { Reading } from './reading.js';

type ControllerSpec = Pick<StatefulSet['spec'], 'selector' | 'template' | 'volumeClaimTemplates'>;

/** The API server's rules for a controller that keeps its pods running. */
export function checkController(
  { selector, template, volumeClaimTemplates = [] }: ControllerSpec,
  reading: Reading,
): void {
  if (Object.keys(selector?.matchLabels ?? {}).length + (selector?.matchExpressions?.length ?? 0) === 0) {
    reading.refuse("A selector that matches the template's labels is required", 'selector');
  }
  checkSelectorMatches(selector, template, reading);
  if ((template.spec.restartPolicy ?? 'Always') !== 'Always') {
    reading.refuse('This kind of workload allows only Always', 'template', 'spec', 'restartPolicy');
  }
  if (template.spec.activeDeadlineSeconds !== undefined) {
    reading.refuse('This kind of workload does not allow it', 'template', 'spec', 'activeDeadlineSeconds');
  }
  const claimNames = volumeClaimTemplates.map(({ metadata }) => metadata.name);
  checkMounts(template.spec, claimNames, reading, 'template', 'spec');
}

export function checkJob({ selector, template }: JobSpec, reading: Reading): void {
  checkSelectorMatches(selector, template, reading);
  if ((template.spec.restartPolicy ?? 'Always') === 'Always') {
    reading.refuse('A Job needs Never or OnFailure', 'template', 'spec', 'restartPolicy');
  }
  checkMounts(template.spec, [], reading, 'template', 'spec');
}

/** `defaultSurge` is the kind's own: a DaemonSet has none unless it asks. */
export function checkStrategy(defaultSurge: IntOrPercent): (strategy: UpdateStrategy, reading: Reading) => void {
  return ({ type, rollingUpdate }, reading) => {
    if (rollingUpdate === undefined || type === 'OnDelete') return;
    if (type === 'Recreate') reading.refuse('The Recreate strategy does not allow it', 'rollingUpdate');
    const { maxSurge = defaultSurge, maxUnavailable = 1 } = rollingUpdate;
    if (amountOf(maxSurge) === 0 && amountOf(maxUnavailable) === 0) {
      reading.refuse('It cannot be 0 when maxSurge is 0', 'rollingUpdate', 'maxUnavailable');
    }
    checkAtMostAll(maxUnavailable, reading, 'rollingUpdate', 'maxUnavailable');
  };
}

export function checkAtMostAll(share: IntOrPercent | undefined, reading: Reading, ...steps: readonly string[]): void {
  if (typeof share === 'string' && amountOf(share) > 100) reading.refuse(`${share} is more than 100%`, ...steps);
}

function amountOf(share: IntOrPercent): number {
  return typeof share === 'number' ? share : Number.parseInt(share, 10);
}

function checkSelectorMatches(selector: LabelSelector | undefined, template: PodTemplate, reading: Reading): void {
  const unmet = unmetKeys(selector ?? {}, template.metadata?.labels ?? {});
  if (unmet.length === 0) return;
  reading.refuse(`The selector does not match these labels on ${unmet.join(', ')}`, 'template', 'metadata', 'labels');
}

function unmetKeys({ matchLabels = {}, matchExpressions = [] }: LabelSelector, labels: Labels): string[] {
  const unmetExpressions = matchExpressions.filter(({ key, operator, values }) => {
    const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
    const isFound = value !== undefined && (operator.endsWith('In') ? values?.includes(value) === true : true);
    return isFound !== (operator === 'In' || operator === 'Exists');
  });
  const unmetLabels = Object.keys(matchLabels).filter((key) => labels[key] !== matchLabels[key]);
  return [...unmetLabels, ...unmetExpressions.map(({ key }) => key)];
}
