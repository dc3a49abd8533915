// Where workflows get the Action from. Whoever owns that repository is handed the user's key and token, so it is never guessed.
import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };

/** No account on GitHub can have this name. */
export const PLACEHOLDER = 'YOUR_GITHUB_ORG/pullwright';

export const FILL_IN_THE_PLACEHOLDER =
  'Put a copy of Pullwright in a repository of yours, and run `pullwright init --action OWNER/pullwright@REF`.';

const NAME = /^([\w.-]+\/[\w.-]+)@([\w./-]+)$/;
const HOW_TO_FILL_IN = /^ *(?:# )?Replace `?YOUR_GITHUB_ORG\b.*(?:\r?\n){1,2}/gm;

export interface Address {
  /** As `owner/name`. */
  repository: string;
  ref: string;
}

/** The project's own repository, which `npm run set-address` puts in package.json. Until then, the placeholder. */
export function repositoryIn(packageJson: unknown): string {
  const { repository } = z.object({ repository: z.string().default(PLACEHOLDER) }).parse(packageJson);
  return repository.replace(/^github:/, '');
}

/** What the examples and the manual name. */
export const OWN_ADDRESS: Address = { repository: repositoryIn(manifest), ref: 'v1' };

export function parseAddress(uses: string): Address | undefined {
  const [, repository, ref] = NAME.exec(uses) ?? [];
  return repository && ref ? { repository, ref } : undefined;
}

export const formatAddress = ({ repository, ref }: Address): string => `${repository}@${ref}`;

export const isPlaceholder = (address: string): boolean => address.startsWith('YOUR_GITHUB_ORG/');

/** The organisation that has our name belongs to another project. Version 1.0.0 wrote it into workflows and settings. */
export const isForeignAddress = (address: string): boolean => /^pullwright\//i.test(address);

/** Points a workflow or a page that names the repository `from` at another address. */
export function replaceAddress(text: string, from: string, to: Address): string {
  const named = new RegExp(String.raw`(?<![\w.-])${RegExp.escape(from)}(/[\w./-]*)?(@v1\b)?(?![\w-])`, 'g');
  return (isPlaceholder(to.repository) ? text : text.replace(HOW_TO_FILL_IN, '')).replace(
    named,
    (_match, path = '', ref) => `${to.repository}${path}${ref ? `@${to.ref}` : ''}`,
  );
}
