// Everything that needs CodeMirror is behind this file, which the page loads only when it shows an editor.
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { StateEffect, StateField } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { FaultLines } from './fault-lines.js';
import { theme } from './theme.js';

export interface EditorOptions {
  label: string;
  hint: string;
  onChange: (text: string) => void;
}

const FAULT = Decoration.line({ class: 'cm-fault' });
const setMarks = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (before, { effects, changes }) =>
    effects.reduce((set, effect) => (effect.is(setMarks) ? effect.value : set), before.map(changes)),
  provide: (field) => EditorView.decorations.from(field),
});

/** Ctrl+Enter is left to the form around the editor. */
const KEYS = [...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap];

/** Left to replace coloured text itself, Chromium keeps the colour in an inline style, which the page's policy forbids. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
  return true;
}

export class CodeEditor {
  private readonly view: EditorView;

  constructor(
    host: HTMLElement,
    private text: string,
    { label, hint, onChange }: EditorOptions,
  ) {
    // In a document CodeMirror adds a <style>, which the page's security policy forbids. In a shadow root it needs none.
    const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
    this.view = new EditorView({
      root,
      parent: root,
      doc: text,
      extensions: [
        [lineNumbers(), highlightActiveLine(), highlightSpecialChars({ addSpecialChars: /\u00a0/ }), marks, theme],
        [history(), keymap.of(KEYS), yaml(), placeholder(hint)],
        EditorView.contentAttributes.of({ 'aria-label': label }),
        EditorView.domEventHandlers({
          beforeinput: typeOverSelection,
          // Files are read by the component, which knows more encodings.
          drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
        }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (!docChanged) return;
          this.text = state.doc.toString();
          onChange(this.text);
        }),
      ],
    });
  }

  /** A step of its own, which can be undone. */
  show(text: string): void {
    if (text === this.text) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, selection: { anchor: 0 }, annotations: isolateHistory.of('full') });
  }

  /** The line of each of the API's paths; undefined for one that is not about this text. */
  linesOf(paths: readonly string[]): (number | undefined)[] {
    const lines = new FaultLines(this.view.state.doc);
    return paths.map((path) => lines.of(path));
  }

  mark(lines: readonly number[]): void {
    const ranges = lines.map((line) => FAULT.range(this.view.state.doc.line(line).from));
    this.view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  }

  goTo(line: number): void {
    const { from, text } = this.view.state.doc.line(line);
    const anchor = from + Math.max(text.search(/\S/), 0);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }
}
