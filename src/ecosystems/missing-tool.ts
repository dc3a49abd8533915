import { ECOSYSTEMS } from './list.ts';

const NOT_FOUND = [
  /(?:^|: )([\w.+-]+): (?:command )?not found$/m,
  /^(?:make(?:\[\d+\])?|xargs): ([\w.+-]+): (?:No such file or directory|Command not found)$/m,
  /^\/usr\/bin\/env: .([\w.+-]+).: No such file/m,
];

const [NOT_INSTALLED, TOO_OLD] = ['is not installed here.', 'A tool is missing here, or too old:'];

/** Whether a sentence is one that `missingTool` gave. */
export const blamesATool = (reason: string): boolean => reason.endsWith(NOT_INSTALLED) || reason.startsWith(TOO_OLD);

/** Says what a failed command's output blames on the machine, as a sentence: a program that is absent or too old. */
export function missingTool(output: string): string | undefined {
  const program = NOT_FOUND.map((pattern) => pattern.exec(output)?.[1]).find(Boolean);
  if (program) return `\`${program}\` ${NOT_INSTALLED}`;
  const complaint = ECOSYSTEMS.map(({ toolchain }) => toolchain?.complaints.exec(output)?.[0]).find(Boolean);
  return complaint && `${TOO_OLD} \`${complaint.replaceAll('`', "'").slice(0, 200)}\`.`;
}
