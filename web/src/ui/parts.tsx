import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Severity, Warning } from '../../../src/engine/contract/common.js';
import { number, sentence } from '../lib/format.js';

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

const SEVERITY_TONES: Record<Severity, Tone> = { ERROR: 'bad', WARNING: 'warn', INFO: 'plain' };
const FIRST_ITEMS = 6;
const MORE_ITEMS = 100;
const COPIED_MS = 1500;

interface CardProps {
  title: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, tools, children }: CardProps): JSX.Element {
  return (
    <section class="card stack" aria-label={title}>
      <header class="row spread">
        <h2>{title}</h2>
        {tools && <div class="row">{tools}</div>}
      </header>
      {children}
    </section>
  );
}

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function SeverityBadge({ severity }: { severity: Severity }): JSX.Element {
  return <Badge tone={SEVERITY_TONES[severity]}>{sentence(severity)}</Badge>;
}

export function Stat({
  label,
  value,
  children,
}: {
  label: string;
  value: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="card stat">
      <span class="muted">{label}</span>
      <strong>{value}</strong>
      {children}
    </div>
  );
}

interface ListProps<Item> {
  items: readonly Item[];
  /** How many it starts with. */
  first?: number;
  children: (item: Item) => ComponentChildren;
}

/** A list that may have thousands of items, and starts with a few. */
export function ShortList<Item>({ items, first = FIRST_ITEMS, children }: ListProps<Item>): JSX.Element {
  const [limit, setLimit] = useState(first);
  return (
    <ul class="list">
      {items.slice(0, limit).map((item, index) => (
        <li key={index}>{children(item)}</li>
      ))}
      {items.length > limit && (
        <li>
          <button onClick={() => setLimit(limit + MORE_ITEMS)}>Show more ({number(items.length - limit)} left)</button>
        </li>
      )}
    </ul>
  );
}

interface WarningsProps {
  /** GraphQL knows a code only as text. */
  warnings: readonly (Omit<Warning, 'code'> & { code: string })[];
}

export function WarningList({ warnings }: WarningsProps): JSX.Element {
  return (
    <ShortList items={warnings}>
      {({ severity, subject, code, message }) => (
        <>
          <SeverityBadge severity={severity} />
          <div>
            <strong>{subject ?? sentence(code)}</strong>
            <p class="muted">{message}</p>
          </div>
        </>
      )}
    </ShortList>
  );
}

export function Warnings({ warnings }: WarningsProps): JSX.Element | null {
  if (warnings.length === 0) return null;
  return (
    <Card title="Warnings">
      <WarningList warnings={warnings} />
    </Card>
  );
}

interface CopyableProps {
  label: string;
  text: string;
  /** Stands for a long text, which then shows on a click. */
  summary?: ComponentChildren;
}

export function Copyable({ label, text, summary }: CopyableProps): JSX.Element {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), COPIED_MS);
    } catch {
      // Over plain HTTP a page has no clipboard, so the user is left to press Ctrl+C.
      code.current?.closest('details')?.setAttribute('open', '');
      if (code.current) getSelection()?.selectAllChildren(code.current);
    }
  };
  return (
    <div class="copyable" role="group" aria-label={label}>
      {summary === undefined ? (
        <code ref={code}>{text}</code>
      ) : (
        <details>
          <summary>{summary}</summary>
          <code ref={code}>{text}</code>
        </details>
      )}
      <button type="button" onClick={() => void copy()}>
        {copied ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}
