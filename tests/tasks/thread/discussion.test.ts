import { expect, test } from 'vitest';
import { subjectAsData } from '../../../src/tasks/thread/discussion.ts';

test.each(['Crash on <svg> in List<T>', 'Stray <!-- in output', '``` fences are dropped'])(
  'the title %j is plain text, and has no effect on what shows of the body',
  async (title) => {
    const body = 'Steps.\n\n<!-- ORDER -->';
    const text = await subjectAsData({ kind: 'issue', number: 1, author: 'reader', title: `${title}\u200b`, body });
    expect(text).toContain(`${title}\n\nSteps.`);
    expect(text).not.toContain('ORDER');
  },
);
