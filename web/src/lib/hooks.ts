import { useEffect, useState } from 'preact/hooks';

const drafts = new Map<string, unknown>();

/** State that outlives a change of view. It stays in memory, since a manifest may hold secrets. */
export function useDraft<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (drafts.has(key) ? (drafts.get(key) as Value) : initial));
  const remember = (next: Value): void => {
    drafts.set(key, next);
    setValue(next);
  };
  return [value, remember];
}

const TYPING_PAUSE_MS = 150;

/** The value, once it has stopped changing. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
