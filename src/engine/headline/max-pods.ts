import { counted } from '../base/words.js';
import type { MaxPodsAnswer } from '../contract/providers.js';
import type { Outcome } from './outcomes.js';

export function maxPodsOutcome(answer: MaxPodsAnswer): Required<Outcome> {
  const { maxPods, podIps, hostNetworkSlots, fallback } = answer;
  const spare = maxPods - podIps;
  const isMeant = spare <= 0 || spare <= hostNetworkSlots;
  const notes = [
    spare <= 0
      ? 'Every slot has an address.'
      : `Only hostNetwork pods can start in the other ${counted(spare, 'slot')}.`,
    ...(isMeant ? [] : [beyondAddresses(answer)]),
    ...(fallback ? ["The table lacks this type, so the provider's defaults were used."] : []),
  ];
  return {
    severity: isMeant && !fallback ? 'SAFE' : 'CAUTION',
    text: `${counted(maxPods, 'pod slot')} and ${counted(podIps, 'pod IP')} a node`,
    detail: notes.join(' '),
  };
}

function beyondAddresses({ addressResource }: MaxPodsAnswer): string {
  if (!addressResource) return 'The scheduler counts only slots, so a further pod is bound and never starts.';
  return `Where nodes offer ${addressResource}, the scheduler counts addresses, and a further pod goes elsewhere or stays Pending. Where they do not, it is bound and never starts.`;
}
