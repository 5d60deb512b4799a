import type { JSX } from 'preact';
import { listed } from '../../../../src/engine/base/words.js';
import {
  afterPreparation,
  preparationCommands,
  withItsPreparation,
} from '../../../../src/engine/commands/preparation.js';
import type { Wave } from '../../../../src/engine/contract/upgrade.js';
import type { InputOf } from '../../api/ask.js';
import { duration, plural } from '../../lib/format.js';
import { Card, Copyable, ShortList } from '../../ui/parts.js';

export interface Step {
  title: string;
  /** Without it the script itself is shown. */
  detail?: string;
  script: string;
}

export function waveSteps(waves: readonly Wave[]): Step[] {
  return waves.flatMap(({ nodes, addedNodes, startedAtSeconds, endedAtSeconds, commands }, index) => {
    if (commands.length === 0) return [];
    const parts = [
      `Drains ${listed(nodes, 3)}.`,
      addedNodes.length > 0 && `Waits for you to add ${plural(addedNodes.length, 'node')}.`,
      endedAtSeconds === null ? 'The plan stops here.' : `Takes ${duration(endedAtSeconds - (startedAtSeconds ?? 0))}.`,
    ];
    return { title: `Wave ${index + 1}`, detail: parts.filter(Boolean).join(' '), script: commands.join('\n') };
  });
}

function StepBlock({ title, detail, script }: Step): JSX.Element {
  const summary = (
    <>
      <strong>{title}</strong> <span class="muted">{detail}</span>
    </>
  );
  return <Copyable label={title} text={script} summary={detail === undefined ? undefined : summary} />;
}

interface Props {
  steps: Step[];
  /** All of them as one script. */
  script: string;
  request: Pick<InputOf<'drain'>, 'changes' | 'context'>;
  /** Why there are no steps. */
  note?: string | null;
}

/** The commands of a plan. Its what-if changes and tried fixes come first, since the rest is safe only after them. */
export function Steps({ steps, script, request, note }: Props): JSX.Element {
  const { summary, commands } = preparationCommands(request.changes ?? [], request);
  const preparation = commands.join('\n');
  const all =
    preparation === ''
      ? steps
      : [
          { title: 'Prepare', detail: summary, script: preparation },
          ...steps.map((step, index) => (index === 0 ? { ...step, script: afterPreparation(step.script) } : step)),
        ];
  const whole = preparation === '' ? script : withItsPreparation(commands, script);
  return (
    <Card title="To do it" tools={<span class="muted small">Stowage never changes a cluster.</span>}>
      {all.length > 0 && (
        <div class={all.length > 1 ? 'steps numbered' : 'steps'}>
          <ShortList items={all}>{(step) => <StepBlock {...step} />}</ShortList>
        </div>
      )}
      {note && <p class="muted">{note}</p>}
      {all.length > 1 && <StepBlock title="All steps" detail="as one script." script={whole} />}
    </Card>
  );
}
