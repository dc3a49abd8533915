// The messages that the host adds to a conversation.
import type { Attachment } from '../contract/request.ts';
import type { Item, Prompt } from '../model/items.ts';
import type { Context } from './transcript.ts';
import { asData } from './untrusted.ts';

export interface UserMessage {
  text: string;
  attachments?: readonly Attachment[];
}

/** In the order of the prompt. */
const SECTIONS = [
  { key: 'instructions', role: 'developer', tag: 'instructions' },
  { key: 'permissions', role: 'developer', tag: 'permissions' },
  { key: 'agentsMd', role: 'user', tag: 'agents_md' },
  { key: 'environment', role: 'user', tag: 'environment' },
] as const;

const section = ({ role, tag }: (typeof SECTIONS)[number], text: string, lead = ''): Prompt => ({
  type: 'prompt',
  role,
  purpose: 'context',
  text: `${lead}<${tag}>\n${text}\n</${tag}>`,
});

export function openingPrompts(context: Context): Prompt[] {
  const present = SECTIONS.filter(({ key }) => context[key]);
  // The environment names the commit, so it is the first thing in which one run differs from the next.
  const lastShared = present.findLast(({ key }) => key !== 'environment');
  return present.map((part) => ({
    ...section(part, context[part.key]),
    ...(part === lastShared && { endsSharedPrefix: true }),
  }));
}

export const changedPrompts = (before: Context, now: Context): Prompt[] =>
  SECTIONS.filter(({ key }) => before[key] !== now[key]).map((part) =>
    section(part, now[part.key] || 'None.', 'This replaces any earlier block of its kind.\n'),
  );

export function requestPrompt({ text, attachments = [] }: UserMessage): Prompt {
  const files = attachments.flatMap((file) => (file.kind === 'text' ? asData(`file ${file.name}`, file.text) : []));
  const images = attachments.flatMap((file) =>
    file.kind === 'image' ? { name: file.name, dataUrl: file.dataUrl } : [],
  );
  const whole = [text, ...files].join('\n\n');
  return { type: 'prompt', role: 'user', purpose: 'request', text: whole, ...(images.length > 0 && { images }) };
}

/** Messages for the rules that the conversation does not hold yet. */
export const newRules = (texts: readonly string[], items: readonly Item[]): Prompt[] =>
  [...new Set(texts)]
    .map((text): Prompt => ({ type: 'prompt', role: 'user', purpose: 'rules', text }))
    .filter(({ text }) => !items.some((item) => item.type === 'prompt' && item.text === text));

/** From the user, since many chat templates allow a developer message only at the start. */
export const note = (text: string): Prompt => ({ type: 'prompt', role: 'user', purpose: 'note', text });
