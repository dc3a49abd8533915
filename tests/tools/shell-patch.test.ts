import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { patchInCommand } from '../../src/tools/exec-command.ts';

test('any text comes out of a here-document as it went in', async () => {
  const text = fc.array(fc.string(), { minLength: 1 }).map((lines) => lines.map((line) => `+${line}`).join('\n'));
  const opening = fc.constantFrom("<<'EOF'", '<<EOF', '<< "EOF" ', '<<-EOF');
  await fc.assert(
    fc.property(text, opening, (patch, open) => {
      expect(patchInCommand(`cd "a b" && apply_patch ${open}\n${patch}\nEOF\n`)).toEqual({ folder: 'a b', patch });
    }),
    { seed: 7 },
  );
});

test.each(['grep -r apply_patch .', 'apply_patches.sh', 'cd sub && ls'])('%s is an ordinary command', (cmd) => {
  expect(patchInCommand(cmd)).toBeUndefined();
});
