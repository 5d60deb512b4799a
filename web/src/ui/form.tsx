import type { ComponentChildren, JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

/** What starts below this share of the screen's height goes unnoticed. */
const LOWEST_VISIBLE = 0.8;

interface FormProps {
  class?: string;
  onSubmit?: () => void;
  /** Its answer is the next element. On a narrow screen that lies below it, and is brought into view. */
  asks?: boolean;
  children: ComponentChildren;
}

function reveal(answer: Element | null): void {
  if (answer && answer.getBoundingClientRect().top > innerHeight * LOWEST_VISIBLE) answer.scrollIntoView();
}

/** Ctrl+Enter submits it from a text area too. */
export function Form({ onSubmit, asks, ...rest }: FormProps): JSX.Element {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.();
        const form = event.currentTarget;
        if (asks) requestAnimationFrame(() => reveal(form.nextElementSibling));
      }}
      onKeyDown={(event) => {
        if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
      }}
    />
  );
}

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

type OptionalFieldProps<Value> = FieldProps<Value | undefined> & { placeholder?: string };

/** An empty field is undefined, which leaves the choice to the server. */
export function TextField({
  label,
  value,
  onChange,
  ...rest
}: OptionalFieldProps<string> & { list?: string }): JSX.Element {
  return (
    <label class="field">
      {label}
      <input
        {...rest}
        spellcheck={false}
        autocomplete="off"
        value={value ?? ''}
        onInput={(event) => onChange(event.currentTarget.value || undefined)}
      />
    </label>
  );
}

/** Stricter than `Number`, which takes `0x10`; and `1,000` is a thousand to some and one to others. */
function parseNumber(text: string): number | undefined {
  if (text.trim() === '') return undefined;
  return /^\s*(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : NaN;
}

type NumberFieldProps = OptionalFieldProps<number> & { whole?: boolean };

/** Text that is no number gives NaN, which the server refuses: to pass over it would ask another question. */
export function NumberField({ label, value, onChange, placeholder, whole }: NumberFieldProps): JSX.Element {
  const faultId = useId();
  // What was typed stays for as long as it means the value, or `60.` would lose its point.
  const [typed, setTyped] = useState('');
  const text = Object.is(parseNumber(typed), value) ? typed : String(value ?? '');
  const isWrong = value !== undefined && (whole ? !Number.isInteger(value) : Number.isNaN(value));
  return (
    <div class="field">
      <label class="field">
        {label}
        <input
          inputMode={whole ? 'numeric' : 'decimal'}
          autocomplete="off"
          placeholder={placeholder}
          aria-invalid={isWrong}
          aria-describedby={faultId}
          value={text}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            onChange(parseNumber(currentTarget.value));
          }}
        />
      </label>
      {isWrong && (
        <span id={faultId} class="bad">
          Give a {whole && 'whole '}number, 0 or more.
        </span>
      )}
    </div>
  );
}

export function Checkbox({
  label,
  value,
  onChange,
}: Omit<FieldProps<boolean>, 'value'> & { value?: boolean }): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value ?? false} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label.startsWith('--') ? <code>{label}</code> : label}
    </label>
  );
}

type ChoiceProps<Value extends string> = FieldProps<Value> & { options: Partial<Record<Value, string>> };

export function Select<Value extends string>({ label, value, onChange, options }: ChoiceProps<Value>): JSX.Element {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {(Object.keys(options) as Value[]).map((option) => (
          <option key={option} value={option}>
            {options[option]}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Segmented<Value extends string>({ label, value, onChange, options }: ChoiceProps<Value>): JSX.Element {
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input type="radio" name={label} checked={option === value} onChange={() => onChange(option)} />
          {options[option]}
        </label>
      ))}
    </div>
  );
}

export function Search({ label, value, onChange }: FieldProps<string>): JSX.Element {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

/** Whether the text holds every word of a search, in any case. */
export function matcher(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}
