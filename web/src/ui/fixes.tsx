import type { JSX } from 'preact';
import type { Fix } from '../../../src/engine/contract/common.js';
import { withFix } from '../../../src/engine/contract/with-fix.js';
import { ShortList } from './parts.js';

/** Absent on a saved plan, which cannot be changed. */
export type TryFix = ((fix: Fix) => void) | undefined;

export function withFixes<Request extends object>(request: Request, fixes: readonly Fix[]): Request {
  return fixes.reduce((merged, fix) => withFix(merged, fix), request);
}

interface Advice {
  message: string;
  fix: Fix | null;
}

export function TryButton({ fix, onTry }: { fix?: Fix | null; onTry: TryFix }): JSX.Element | null {
  if (!fix || !onTry) return null;
  return (
    <button aria-label={`Try it: ${fix.description}`} onClick={() => onTry(fix)}>
      Try it
    </button>
  );
}

/** Hints or blockers, each with its fix. */
export function AdviceList({ items, onTry }: { items: readonly Advice[]; onTry: TryFix }): JSX.Element {
  return (
    <ShortList items={items}>
      {({ message, fix }) => (
        <>
          <div>
            <p>{message}</p>
            {fix && <p class="fix">{fix.description}</p>}
          </div>
          <TryButton fix={fix} onTry={onTry} />
        </>
      )}
    </ShortList>
  );
}

interface TriedProps {
  fixes: Fix[];
  onChange: (fixes: Fix[]) => void;
}

/** Says that the answer is no longer about the question as it was typed. */
export function TriedFixes({ fixes, onChange }: TriedProps): JSX.Element | null {
  if (fixes.length === 0) return null;
  return (
    <section class="notice info" aria-label="What if">
      <div>
        <strong>What if</strong>
        {fixes.map(({ description }, index) => (
          <p key={index}>{description}</p>
        ))}
      </div>
      <button onClick={() => onChange(fixes.slice(0, -1))}>Undo</button>
    </section>
  );
}
