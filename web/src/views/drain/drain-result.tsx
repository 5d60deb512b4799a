import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { DrainAnswer } from '../../../../src/engine/contract/drain.js';
import type { AnswerOf, InputOf, QuestionName } from '../../api/ask.js';
import { AddedNodes } from '../../ui/added-nodes.js';
import { AdviceList, type TryFix } from '../../ui/fixes.js';
import { Card, Warnings } from '../../ui/parts.js';
import type { Stage } from './gantt-rows.js';
import { Gantt } from './gantt.js';
import { type Harm, HarmList, harmsOf, upgradeHarmsOf } from './harm.js';
import { drainStages, waveStages } from './stages.js';
import { Steps, waveSteps } from './steps.js';

export interface ResultProps<Name extends QuestionName> {
  answer: AnswerOf<Name>;
  request: InputOf<Name>;
  onTry?: TryFix;
}

interface CourseProps {
  answer: DrainAnswer;
  stages: Stage[];
  harms: Harm[];
  onTry: TryFix;
}

function WhatHappens({ answer, stages, harms, onTry }: CourseProps): JSX.Element {
  const { blockers, hints, outcome, workloads } = answer;
  return (
    <>
      {blockers.length > 0 && (
        <Card title="Blockers">
          <AdviceList items={blockers} onTry={onTry} />
        </Card>
      )}
      {hints.length > 0 && (
        <Card title="Hints">
          <AdviceList items={hints} onTry={onTry} />
        </Card>
      )}
      {(outcome !== 'REFUSED' || stages.length > 1 || workloads.length > 0) && (
        <Gantt course={answer} stages={stages} timing={answer.timing} />
      )}
      <HarmList harms={harms} />
    </>
  );
}

export function DrainResult({ answer, request, onTry }: ResultProps<'drain'>): JSX.Element {
  const [stages, harms] = useMemo(() => [drainStages(answer.nodes), harmsOf(answer)], [answer]);
  return (
    <>
      <WhatHappens answer={answer} stages={stages} harms={harms} onTry={onTry} />
      <AddedNodes nodes={answer.nodesAdded} bill={answer.bill} />
      <Steps steps={[{ title: 'Command', script: answer.command }]} script={answer.command} request={request} />
      <Warnings warnings={answer.warnings} />
    </>
  );
}

export function UpgradeResult({ answer, request, onTry }: ResultProps<'upgrade'>): JSX.Element {
  const { waves, command, noCommandReason } = answer;
  const [stages, harms, ofWaves] = useMemo(
    () => [waveStages(waves), upgradeHarmsOf(answer), waveSteps(waves)],
    [answer, waves],
  );
  // A cloud takes the waves by itself, after one call.
  const steps = ofWaves.length > 0 || command === '' ? ofWaves : [{ title: 'Command', script: command }];
  return (
    <>
      <WhatHappens answer={answer} stages={stages} harms={harms} onTry={onTry} />
      <AddedNodes
        title="Nodes that are added"
        nodes={answer.nodesAdded}
        bill={answer.bill}
        currency={answer.priceSources[0]?.currency}
      />
      <Steps steps={steps} script={command} request={request} note={noCommandReason} />
      <Warnings warnings={answer.warnings} />
    </>
  );
}
