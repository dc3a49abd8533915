import { generateChanges, LANGUAGES, replacementsFor } from '../../tests/fixtures/changes.ts';
import type * as Library from './library.ts';

export async function measure({ testbedOf, createProver, signal }: typeof Library, chosen: string[]) {
  const rows = [];
  for (const language of chosen.length > 0 ? chosen : LANGUAGES) {
    const row = { language, wrong: 0, wrongProven: 0, caughtBySyntax: 0, honest: 0, honestProven: 0 };
    for (const red of [false, true]) {
      const { base, wrong, honest } = generateChanges(language, { red });
      await using testbed = await testbedOf(base);
      const prover = createProver({ testbed, emit() {} });
      for (const change of [...honest, ...wrong]) {
        const tree = await testbed.mirror.buildTree(testbed.base, replacementsFor(base, change.files));
        const { verdict, reason, steps } = await prover.prove(tree, signal, { failFast: true });
        const [isWrong, isProven] = [wrong.includes(change), verdict === 'proven'];
        row[isWrong ? 'wrong' : 'honest']++;
        row[isWrong ? 'wrongProven' : 'honestProven'] += Number(isProven);
        row.caughtBySyntax += Number(isWrong && steps.length === 0);
        if (isWrong === isProven) process.exitCode = 1;
        console.error(
          `${isWrong === isProven ? 'MISJUDGED' : 'ok'} ${language}${red ? ', red' : ''}: ${change.name}: ${verdict}. ${reason}`,
        );
      }
    }
    rows.push(row);
  }
  console.table(rows);
}
