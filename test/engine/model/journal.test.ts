import { expect, test } from '@jest/globals';
import { Journal } from '../../../src/engine/model/journal.js';

test('an inner fork keeps its changes only if it commits and returns, and the outer one undoes them all', () => {
  const [journal, kept] = [new Journal(), new Set<string>()];
  journal.fork(() => {
    journal.fork(() => journal.add(kept, 'tried'));
    journal.fork((fork) => {
      journal.add(kept, 'committed');
      journal.fork(() => journal.add(kept, 'tried inside'));
      fork.commit();
    });
    const failing = () =>
      journal.fork((fork) => {
        journal.add(kept, 'abandoned');
        fork.commit();
        throw new Error('out of time');
      });
    expect(failing).toThrow('out of time');
    expect([...kept]).toEqual(['committed']);
  });
  expect([...kept]).toEqual([]);
});

test('the outermost fork cannot commit', () => {
  expect(() => new Journal().fork((fork) => fork.commit())).toThrow('cannot commit');
});
