import type { FixFragment } from '../../generated/graphql.js';
import { useDraft, useSettled } from '../../lib/hooks.js';
import { withFixes } from '../../ui/fixes.js';
import type { Flags } from './drain-flags.js';

export interface DrainFields extends Flags {
  cluster: string;
  nodes: string[];
}

export interface DrainForm<Fields> {
  fields: Fields;
  edit: (fields: Partial<Fields>) => void;
  fixes: FixFragment[];
  setFixes: (fixes: FixFragment[]) => void;
  /** The fields with the fixes applied, once typing pauses; null until a node is picked. */
  question: Fields | null;
}

/** A form that asks as it changes. A fix was found for one question, so an edit drops it. */
export function useDrainForm<Fields extends DrainFields>(key: string, initial: Fields): DrainForm<Fields> {
  const [draft, setDraft] = useDraft(key, { fields: initial, fixes: [] as FixFragment[] });
  const settled = useSettled(draft);
  return {
    ...draft,
    edit: (fields) => setDraft({ fields: { ...draft.fields, ...fields }, fixes: [] }),
    setFixes: (fixes) => setDraft({ ...draft, fixes }),
    question: settled.fields.nodes.length > 0 ? withFixes(settled.fields, settled.fixes) : null,
  };
}
