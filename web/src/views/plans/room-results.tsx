// For the questions that are asked from the command line or the API, and seen here only as plans.
import type { JSX } from 'preact';
import { number } from '../../../../src/engine/base/words.js';
import { headroomInWords, nameOf } from '../../../../src/engine/headline/index.js';
import type { AnswerOf } from '../../api/ask.js';
import { plural } from '../../lib/format.js';
import { Card, ShortList, Warnings } from '../../ui/parts.js';

interface Note {
  title: string;
  text: string | null;
}

function Notes({ title, notes }: { title: string; notes: Note[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <Card title={title}>
      <ShortList items={notes}>
        {(note) => (
          <div>
            <strong>{note.title}</strong>
            <p class="muted">{note.text}</p>
          </div>
        )}
      </ShortList>
    </Card>
  );
}

export function HeadroomResult({ answer }: { answer: AnswerOf<'headroom'> }): JSX.Element {
  const notes = answer.workloads.map((workload) => ({
    title: `${nameOf(workload)}: ${plural(workload.currentReplicas, 'replica')}, and room for ${headroomInWords(workload)} more`,
    text: workload.message && `Of the next one: ${workload.message}`,
  }));
  return (
    <>
      <Notes title="Workloads" notes={notes} />
      <Warnings warnings={answer.warnings} />
    </>
  );
}

export function ScaleUpResult({ answer }: { answer: AnswerOf<'scaleUp'> }): JSX.Element {
  const options = answer.options.map(({ description, hourlyPrice, doubt }) => ({
    title: description,
    text: [hourlyPrice === null ? 'The price is unknown.' : `${number(hourlyPrice)} an hour.`, doubt].join(' '),
  }));
  const rejected = answer.rejected.map(({ pool, instanceType, like, message }) => ({
    title: pool ?? instanceType ?? `Nodes like ${like ?? ''}`,
    text: message,
  }));
  return (
    <>
      <Notes title="Options, the best first" notes={answer.needed ? options : []} />
      <Notes title="Of no help" notes={rejected} />
      <Warnings warnings={answer.warnings} />
    </>
  );
}
