import type * as Library from './library.ts';

export async function measure({ findingsIn }: typeof Library, [count, ...folders]: string[]) {
  let [commits, objections] = [0, 0];
  for (const folder of folders) {
    for await (const { commit, findings } of findingsIn(folder, Number(count))) {
      commits++;
      if (findings.length === 0) continue;
      objections++;
      console.error(folder, commit.slice(0, 7), findings.map(({ rule, path }) => `${rule} ${path}`).join(', '));
    }
  }
  console.log(`The guard objects to ${objections} of ${commits} commits.`);
}
