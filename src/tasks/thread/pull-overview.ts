import { asData } from '../../agent/untrusted.ts';
import { counted } from '../../proof/wording.ts';
import { generatedAmong } from '../review/selection.ts';
import { hostedOf, type Run } from '../run.ts';

const MAX_LISTED = 100;

/** Tells the model what a pull request changes and how to read it, and the person what was left out of that. */
export async function describeChange(run: Run, { base, head }: { base: string; head: string }): Promise<string> {
  const { mirror } = hostedOf(run);
  const files = await mirror.lineCounts(base, head);
  const texts = files.filter(({ binary }) => !binary);
  const paths = texts.map(({ path }) => path);
  const generated = await generatedAmong(mirror, base, paths);
  const written = texts.filter(({ path }) => !generated.has(path));
  const listed = written.toSorted((a, b) => b.added + b.deleted - a.added - a.deleted).slice(0, MAX_LISTED);

  const skipped = Object.entries({
    binary: files.length - texts.length,
    generated: generated.size,
    smaller: written.length - listed.length,
  }).flatMap(([kind, count]) => (count > 0 ? counted(count, `${kind} file`) : []));
  const size = `The pull request changes ${counted(files.length, 'file')}.`;
  const gap = skipped.length > 0 ? ` Skipped in the model's list of them: ${skipped.join(', ')}.` : '';
  if (gap) run.emit('run.notice', { text: size + gap });
  const rows = listed.map(({ path, added, deleted }) => `${path} +${added} -${deleted}`);
  return `${size}${gap} To read one: \`git diff ${base} HEAD -- PATH\`.\n${asData('changed files', rows.join('\n'))}`;
}
