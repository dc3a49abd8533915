import type { Pull } from '../../github/pulls.ts';

const AGENT_ACCOUNT =
  /^(copilot|openhands-agent|(copilot-swe-agent|claude|chatgpt-codex-connector|cursor|devin-ai-integration|google-labs-jules|amazon-q-developer|openhands-ai)\[bot\])$/i;
const AGENT_BRANCH = /^(agent|claude|codex|copilot|cursor|devin|jules|openhands)\//i;
const AGENT_FOOTER =
  /Generated with \[?Claude Code|chatgpt\.com\/codex\/tasks\/|app\.devin\.ai\/sessions\/|jules\.google\.com\/task\/|cursor\.com\/background-agent\?/i;

/** Whether a coding agent seems to have opened it. Anyone can copy a branch name or a footer, so this grants nothing. */
export const isAgentPull = ({ marker, author, headRef, body }: Pull): boolean =>
  marker !== undefined || AGENT_ACCOUNT.test(author) || AGENT_BRANCH.test(headRef) || AGENT_FOOTER.test(body);
