import type { JSX } from 'preact';
import type { TimingFragment, TimingSource } from '../../generated/graphql.js';
import { duration } from '../../lib/format.js';
import { ShortList } from '../../ui/parts.js';
import { keyOf } from './gantt-rows.js';

const SOURCES: Record<TimingSource, string> = {
  SNAPSHOT: 'as its pods did',
  REQUEST: 'as was asked',
  DEFAULT: 'by default',
};

export function AssumedTimes({ timing }: { timing: TimingFragment[] }): JSX.Element | null {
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
