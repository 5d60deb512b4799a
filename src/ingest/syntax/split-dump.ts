import type { IngestLimits } from '../limits.js';
import type { TextWindow } from '../text/text-window.js';
import { JsonSplitter } from './json-splitter.js';
import { looksLikeJson, truncated } from './json-value.js';
import type { DumpSink } from './source.js';
import { KUBECTL_ERROR, LOG_END, LOG_START, refuseTable, REMARK } from './stray-lines.js';
import { YamlSplitter } from './yaml-splitter.js';

const LOOKAHEAD = 256;
const BLANK_LINES = /^(?:[ \t\r]*\n|\uFEFF)+/;
const DOCUMENT_MARKER = /^(?:---|\.\.\.)(?:\s|$)/;
const COMMENT_OR_DIRECTIVE = /^(?:[ \t]*#|%YAML |%TAG )/;

/** Splits a stream of JSON and YAML documents, in any mix, and passes over what kubectl prints between them. */
export async function splitDump(window: TextWindow, sink: DumpSink, limits: IngestLimits): Promise<void> {
  const json = new JsonSplitter(window, sink, limits);
  const yaml = new YamlSplitter(window, sink, limits);
  for (let start = await window.peek(LOOKAHEAD); start !== ''; start = await window.peek(LOOKAHEAD)) {
    // Whole lines only, as YAML needs the indentation of its first.
    const blanks = start.trim() === '' ? start : BLANK_LINES.exec(start)?.[0];
    if (blanks !== undefined) {
      window.at += blanks.length;
    } else if (looksLikeJson(start)) {
      await json.readDocument();
    } else if (DOCUMENT_MARKER.test(start)) {
      window.at += '---'.length;
    } else if (start.startsWith(LOG_START)) {
      if (!(await window.skipPast(LOG_END))) throw truncated(window.place());
      await window.skipPast('\n');
    } else if (KUBECTL_ERROR.test(start)) {
      sink.kubectlError(() => window.place());
      await window.skipPast('\n');
    } else if (REMARK.test(start) || COMMENT_OR_DIRECTIVE.test(start)) {
      await window.skipPast('\n');
    } else {
      refuseTable(start, () => window.place());
      await yaml.readDocument();
    }
  }
}
