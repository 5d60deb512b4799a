import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const tint = (colour: string, share: number): string => `color-mix(in srgb, var(${colour}) ${share}%, transparent)`;

/** The page's style sheet does not reach into the editor, but its variables do, and with them the dark theme. */
export const theme: Extension = [
  EditorView.theme({
    '&': { height: '100%', color: 'var(--ink)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { font: '400 12px/1.6 var(--mono)', scrollbarWidth: 'thin' },
    '.cm-content': { caretColor: 'var(--ink)', padding: '8px 0' },
    '.cm-gutters': { border: 'none', backgroundColor: 'var(--sunken)', color: 'var(--muted)' },
    '.cm-lineNumbers .cm-gutterElement': { minWidth: '30px', padding: '0 6px' },
    '.cm-placeholder': { color: 'var(--muted)' },
    '.cm-activeLine': { backgroundColor: 'transparent' },
    '&.cm-focused .cm-activeLine': { backgroundColor: tint('--blue', 8) },
    '.cm-line.cm-fault, &.cm-focused .cm-line.cm-fault': { backgroundColor: tint('--red', 16) },
    '.cm-specialChar': { color: 'var(--bad)' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--accent)' },
      { tag: tags.string, color: 'var(--good)' },
      { tag: [tags.comment, tags.meta, tags.punctuation], color: 'var(--muted)' },
    ]),
  ),
];
