import type { JSX } from 'preact';
import { OPERATION_WORDS } from '../../../../src/engine/headline/index.js';
import { number, plural } from '../../lib/format.js';
import { Badge, Card } from '../../ui/parts.js';
import { Cell, Heading, RowGrid } from '../../ui/row-grid.js';
import { SAFETY_TONES } from '../../ui/verdict.js';
import type { WorkloadRow } from './workload-rows.js';

export function Replicas({ row: { fit, severity } }: { row: WorkloadRow }): JSX.Element {
  return (
    <Badge tone={SAFETY_TONES[severity]}>
      {number(fit.placed - fit.withoutIp)} of {number(fit.requested)}
    </Badge>
  );
}

function Notes({ row: { fit, marks, severity } }: { row: WorkloadRow }): JSX.Element {
  const hints = fit.hints.length > 0 ? [plural(fit.hints.length, 'hint')] : [];
  const notes = [...marks.map(({ text }) => text), ...hints].join(', ');
  return (
    <Cell class={`notes ${severity === 'SAFE' ? 'info' : SAFETY_TONES[severity]}`} title={notes}>
      {notes}
    </Cell>
  );
}

interface Props {
  rows: readonly WorkloadRow[];
  shown: WorkloadRow | undefined;
  onChoose: (row: WorkloadRow) => void;
}

export function WorkloadTable({ rows, shown, onChoose }: Props): JSX.Element {
  return (
    <Card title="Workloads" tools={<span class="muted small">The worst first</span>}>
      <RowGrid
        label="Workloads"
        class="fit-workloads"
        rows={rows}
        height={8}
        header={
          <>
            <Heading>Workload</Heading>
            <Heading>Change</Heading>
            <Heading>Notes</Heading>
            <Heading class="figure">Replicas</Heading>
          </>
        }
        isSelected={(row) => row === shown}
        onToggle={onChoose}
      >
        {(row) => (
          <>
            <Cell>
              <span class="muted kind">{row.fit.kind} </span>
              {row.fit.namespace}/{row.fit.name}
            </Cell>
            <Cell class="muted">{OPERATION_WORDS[row.fit.operation]}</Cell>
            <Notes row={row} />
            <Cell class="figure">
              <Replicas row={row} />
            </Cell>
          </>
        )}
      </RowGrid>
    </Card>
  );
}
