import type { JSX } from 'preact';
import type { MaxPodsAnswer } from '../../../../src/engine/contract/providers.js';
import { maxPodsOutcome } from '../../../../src/engine/headline/index.js';
import { bytes, number, sentence } from '../../lib/format.js';
import { Badge, Card, ShortList, Stat } from '../../ui/parts.js';
import { type Share, ShareBar, ShareLegend } from '../../ui/share-bar.js';
import { HeadlineCard } from '../../ui/verdict.js';

function slotsOf({ maxPods, podIps, hostNetworkSlots }: MaxPodsAnswer): Share[] {
  const shares: Share[] = [
    { label: 'With an address', tone: 'good', amount: Math.min(maxPods, podIps) },
    { label: 'Meant for hostNetwork pods', tone: 'info', amount: hostNetworkSlots },
    { label: 'Without an address', tone: 'warn', amount: maxPods - podIps - hostNetworkSlots },
  ];
  return shares.filter(({ amount }) => amount > 0);
}

export function MaxPodsResult({ answer }: { answer: MaxPodsAnswer }): JSX.Element {
  const { maxPods, podIps, eniIps, maxNodes, allocatableCpu, allocatableMemory, reservationVersions, figures } = answer;
  const slots = slotsOf(answer);
  return (
    <div class="stack">
      <HeadlineCard headline={{ ...maxPodsOutcome(answer), concerns: [] }} />
      <div class="stats">
        <Stat label="Pod slots" value={number(maxPods)} />
        <Stat label="Pod IPs" value={number(podIps)} />
        {eniIps !== null && <Stat label="ENI IPs" value={number(eniIps)} />}
        {maxNodes !== null && <Stat label="Nodes in the range" value={number(maxNodes)} />}
        {allocatableCpu !== null && <Stat label="Allocatable CPU" value={allocatableCpu.toLocaleString('en')} />}
        {allocatableMemory !== null && <Stat label="Allocatable memory, about" value={bytes(allocatableMemory)} />}
      </div>
      <Card title="A node's slots" tools={<ShareLegend shares={slots} />}>
        <ShareBar shares={slots} />
      </Card>
      <Card title="How it is worked out">
        <ShortList items={figures} first={figures.length}>
          {({ name, value, arithmetic, basis, source }) => (
            <>
              <div>
                <strong>
                  {name}: {/memory/i.test(name) ? bytes(value) : value.toLocaleString('en')}
                </strong>
                <p>{arithmetic}</p>
                <p class="muted small">{source}</p>
              </div>
              <Badge tone={basis === 'ESTIMATE' || basis === 'FALLBACK' ? 'warn' : 'plain'}>{sentence(basis)}</Badge>
            </>
          )}
        </ShortList>
        {reservationVersions && <p class="muted small">Reserved as on Kubernetes {reservationVersions}.</p>}
      </Card>
    </div>
  );
}
