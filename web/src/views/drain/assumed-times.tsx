import type { JSX } from 'preact';
import type { AssumedTiming } from '../../../../src/engine/contract/question.js';
import { duration } from '../../lib/format.js';
import { ShortList } from '../../ui/parts.js';
import { keyOf } from './lives.js';

const SOURCES: Record<AssumedTiming['startupSource'], string> = {
  SNAPSHOT: 'as its pods did',
  REQUEST: 'as was asked',
  DEFAULT: 'by default',
};

export function AssumedTimes({ timing }: { timing: AssumedTiming[] }): JSX.Element | null {
  if (timing.length === 0) return null;
  return (
    <details class="small">
      <summary class="muted">The times that were assumed</summary>
      <ShortList items={timing}>
        {({ workload, podStartupSeconds, podShutdownSeconds, startupSource }) =>
          `${keyOf(workload)} starts in ${duration(podStartupSeconds)}, ${SOURCES[startupSource]}, and stops in ${duration(podShutdownSeconds)}.`
        }
      </ShortList>
    </details>
  );
}
