import type {
  IntOrPercent,
  JobSpec,
  LabelSelector,
  PodTemplate,
  StatefulSet,
  UpdateStrategy,
} from '../../engine/kubernetes/index.js';
import { formatSelector, isEmptySelector, matchesSelector } from '../../engine/kubernetes/selectors.js';
import { checkMounts } from './pod-rules.js';
import type { Reading } from './reading.js';

type ControllerSpec = Pick<StatefulSet['spec'], 'selector' | 'template' | 'volumeClaimTemplates'>;

/** The API server's rules for a controller that keeps its pods running. */
export function checkController(
  { selector, template, volumeClaimTemplates = [] }: ControllerSpec,
  reading: Reading,
): void {
  if (isEmptySelector(selector ?? {})) {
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
  if (selector === undefined || matchesSelector(selector, template.metadata?.labels ?? {})) return;
  const message = `These labels do not match the selector, ${formatSelector(selector)}`;
  reading.refuse(message, 'template', 'metadata', 'labels');
}
