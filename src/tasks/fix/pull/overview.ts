import { asData } from '../../../agent/untrusted.ts';
import { counted } from '../../../proof/wording.ts';
import { hostedOf, type Run } from '../../run.ts';

const MAX_FILES = 100;

export async function describeChange(run: Run, base: string, head: string): Promise<string> {
  const files = await hostedOf(run).mirror.lineCounts(base, head);
  const lines = files
    .slice(0, MAX_FILES)
    .map(({ path, added, deleted, binary }) => `${path} ${binary ? '(binary)' : `+${added} -${deleted}`}`);
  if (files.length > MAX_FILES) {
    const text = `The pull request changes ${counted(files.length, 'file')}. The model was shown ${MAX_FILES} names, and read the rest only as needed.`;
    run.emit('run.notice', { text });
  }
  const lead = `It changes ${counted(files.length, 'file')}; \`git diff ${base} HEAD\` shows how.`;
  return `${lead}\n${asData('changed files', lines.join('\n'))}`;
}
