import type { FailureDomain, ResilienceAnswer } from '../../engine/contract/resilience.js';
import { resilienceOutcome } from '../../engine/headline/index.js';
import { items, section, someRows, type Item, type Report, type Row } from '../output/report.js';
import { counted, number, time, workloadName } from '../output/words.js';
import { addedNodesInWords } from './added-nodes.js';
import { brief, upTo } from './common.js';
import { verdictBlock } from './headline.js';

export function resilienceReport(answer: ResilienceAnswer, isWide: boolean): Report {
  const { domains } = answer;
  const fatal = domains.filter(({ recovered }) => !recovered);
  const withOutages = domains.filter(({ recovered, outages }) => recovered && outages.length > 0);
  const harmless = domains.filter(({ recovered, outages }) => recovered && outages.length === 0);
  const list = [...fatal, ...withOutages, ...harmless].map((domain) => itemOf(domain, isWide));
  return [verdictBlock(resilienceOutcome(answer)), ...section('Losses', items(list, upTo(10, isWide)))];
}

function itemOf(domain: FailureDomain, isWide: boolean): Item {
  const { value, nodes, recovered, recoveredAtSeconds, stranded, lostPods, outages, workloads } = domain;
  const name = nodes.length === 1 && nodes[0] === value ? value : `${value} (${counted(nodes.length, 'node')})`;
  const downtimes = new Map(workloads.map((each) => [workloadName(each), each.downtimeSeconds]));
  const down = outages.map((workload): Row => {
    const seconds = downtimes.get(workloadName(workload)) ?? null;
    return [
      workloadName(workload),
      seconds === null ? { text: 'stays down', tone: 'bad' } : { text: `is down for ${time(seconds)}`, tone: 'doubt' },
    ];
  });
  const short = stranded.map(({ workload, pods, message }): Row => [
    workloadName(workload),
    `stays ${number(pods.length)} short: ${brief(message, isWide)}`,
  ]);
  const lost = lostPods.map((pod): Row => [pod, 'is gone for good, as it has no controller']);
  const added = domain.nodesAdded.length === 0 ? '' : `; the autoscaler adds ${addedNodesInWords(domain.nodesAdded)}`;
  const result =
    workloads.length === 0
      ? 'no workload loses a pod'
      : recovered
        ? `all is back after ${time(recoveredAtSeconds ?? 0)}`
        : 'not all comes back';
  return {
    tone: recovered ? (outages.length > 0 ? 'doubt' : 'good') : 'bad',
    text: `${name}: ${result}${added}`,
    details: someRows([...down, ...short, ...lost], upTo(5, isWide)),
  };
}
