import type { EventType, TimelineEvent } from '../contract/timeline.js';
import type { ClusterNode } from '../model/node.js';
import type { Pod } from '../model/pod.js';
import type { Context } from './context.js';
import type { Deleter } from './events.js';
import { VIOLATES_BUDGET } from './eviction-api.js';

type Details = Partial<Omit<TimelineEvent, 'atSeconds' | 'type'>>;

const DELETIONS: Readonly<Record<Deleter, EventType>> = {
  EVICTION: 'POD_EVICTED',
  PREEMPTION: 'POD_PREEMPTED',
  NODE: 'POD_DELETED',
  USER: 'POD_DELETED',
  CONTROLLER: 'POD_DELETED',
};

/** A list that grows, as the simulation runs, by the events that an answer shows. */
export function recordTimeline({ events, clock, session }: Context): TimelineEvent[] {
  const timeline: TimelineEvent[] = [];
  const add = (type: EventType, details: Details): void => {
    const { node = null, pod = null, workload = null, status = null, message = null } = details;
    timeline.push({ atSeconds: clock.seconds, type, node, pod, workload, status, message });
  };
  const ofPod = (type: EventType, { node, id, workload }: Pod, { status, message }: Details = {}): void =>
    add(type, { node: node?.name, pod: id, workload: workload.ref, status, message });
  const ofNode = (type: EventType, { name }: ClusterNode, message?: string): void => add(type, { node: name, message });

  events.podCreated.on((pod) => ofPod('POD_CREATED', pod));
  events.podRefused.on(({ workload }, message, isNews) => {
    if (isNews) add('POD_REFUSED', { workload: workload.ref, message });
  });
  events.podUnschedulable.on((pod, isNews) => {
    if (isNews) ofPod('POD_UNSCHEDULABLE', pod, { message: session.scheduler.explain(pod) });
  });
  events.podScheduled.on((pod) => ofPod('POD_SCHEDULED', pod));
  events.podTurningReady.on((pod) => ofPod('POD_READY', pod));
  events.podDeleting.on((pod, deleter) =>
    ofPod(DELETIONS[deleter], pod, deleter === 'EVICTION' ? { status: 201 } : {}),
  );
  events.podGone.on((pod) => ofPod('POD_GONE', pod));
  events.podSkipped.on((pod, message) => ofPod('POD_SKIPPED', pod, { message }));
  events.evictionRejected.on((pod, { status, cause }) => {
    ofPod('EVICTION_REJECTED', pod, { status, message: status === 429 ? `${VIOLATES_BUDGET} ${cause}` : cause });
  });
  events.nodeAdded.on((node) => ofNode('NODE_ADDED', node));
  events.nodeRemoved.on((node) => ofNode('NODE_REMOVED', node));
  events.nodeCordoned.on((node, was) => ofNode('NODE_CORDONED', node, was ? 'already cordoned' : undefined));
  events.nodeUncordoned.on((node) => ofNode('NODE_UNCORDONED', node));
  events.nodeLost.on((node) => ofNode('NODE_LOST', node));
  events.nodeDrained.on((node) => ofNode('NODE_DRAINED', node));
  return timeline;
}
