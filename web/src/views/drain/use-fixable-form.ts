import type { Fix } from '../../../../src/engine/contract/common.js';
import { useDraft, useSettled } from '../../lib/hooks.js';
import { withFixes } from '../../ui/fixes.js';

export interface FixableForm<Fields> {
  /** With the fixes applied, so that the form shows what is asked. */
  fields: Fields;
  /** The same, once typing pauses. */
  settled: Fields;
  edit: (fields: Partial<Fields>) => void;
  fixes: Fix[];
  setFixes: (fixes: Fix[]) => void;
  tryFix: (fix: Fix) => void;
}

/**
 * A form that asks as it changes. A tried fix outlasts every edit but one to a field that it set. It is then no longer
 * the fix that was described: its other fields stay as the form shows them, and its what-if changes go.
 */
export function useFixableForm<Fields extends object>(key: string, initial: Fields): FixableForm<Fields> {
  const [draft, setDraft] = useDraft(key, { typed: initial, fixes: [] as Fix[] });
  const { typed, fixes } = draft;
  const paused = useSettled(draft);
  const setFixes = (next: Fix[]): void => setDraft({ typed, fixes: next });
  const edit = (edited: Partial<Fields>): void => {
    const isOverridden = ({ request }: Fix): boolean => Object.keys(edited).some((field) => field in request);
    const kept = { ...withFixes(typed, fixes.filter(isOverridden)), changes: undefined };
    setDraft({ typed: { ...kept, ...edited }, fixes: fixes.filter((fix) => !isOverridden(fix)) });
  };
  return {
    fields: withFixes(typed, fixes),
    settled: withFixes(paused.typed, paused.fixes),
    edit,
    fixes,
    setFixes,
    tryFix: (fix) => setFixes([...fixes, fix]),
  };
}
