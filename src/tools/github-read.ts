import { z } from 'zod';
import { ToolRefusal } from '../agent/toolbox.ts';
import { defineTool } from './tool.ts';

export const githubRead = defineTool({
  name: 'github_read',
  group: 'github',
  description:
    'In this repository, read an issue or pull request with its comments (number), or search issues (query).',
  input: z.object({
    number: z.coerce.number().int().positive().optional(),
    query: z.string().max(200).optional(),
    page: z.int().positive().default(1),
  }),
  isIndependent: () => true,
  async run({ number, query, page }, { github, pinned }) {
    if (!github) throw new ToolRefusal('This task has no connection to GitHub. Work from the files.');
    const { readTopic, searchIssues } = await import('./github-pages.ts');
    if (number) return readTopic(github, { number, page }, pinned?.number === number ? pinned : undefined);
    if (query) return searchIssues(github, query, page);
    throw new ToolRefusal('Give a number or a query.');
  },
});
