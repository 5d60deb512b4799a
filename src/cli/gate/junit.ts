import { countOf } from '../../engine/base/collections.js';
import { printable } from '../output/words.js';
import { type Check, sentenceOf } from './checks.js';

/** JUnit XML: a case for each check, after one for the headline if none fails. What is suppressed is skipped. */
export function renderJunit(suite: string, headline: string, checks: readonly Check[]): string {
  const failures = countOf(checks, ({ fails }) => fails);
  const cases = [
    ...(failures === 0 ? [`<testcase${attributes({ classname: 'VERDICT', name: headline })}/>`] : []),
    ...checks.map(testCase),
  ];
  const skipped = countOf(checks, ({ reason }) => reason !== undefined);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites>',
    `  <testsuite${attributes({ name: suite, tests: cases.length, failures, errors: 0, skipped })}>`,
    ...cases.map((each) => `    ${each}`),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function testCase(check: Check): string {
  const { code, subject, fails, reason, location } = check;
  const message = sentenceOf(check);
  let body = `<system-out>${escape(message)}</system-out>`;
  if (fails) body = `<failure${attributes({ type: code, message })}>${escape(message)}</failure>`;
  if (reason !== undefined) body = `<skipped${attributes({ message: reason })}/>`;
  return `<testcase${attributes({ classname: code, name: subject ?? message, ...location })}>${body}</testcase>`;
}

function attributes(values: Readonly<Record<string, string | number>>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escape(String(value))}"`)
    .join('');
}

/** XML has no way to write a control character, a lone surrogate, U+FFFE or U+FFFF. */
function escape(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
