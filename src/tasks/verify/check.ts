import type { Proof } from '../../contract/proof.ts';
import { isFailure } from '../../github/actions.ts';
import { type Annotation, ensureCheckRun, listCheckRuns } from '../../github/checks.ts';
import type { GitHub } from '../../github/client.ts';

/** Branch rules name it, so it never changes. */
const VERIFY_CHECK = 'Pullwright verify';
const EXTERNAL_ID = 'verify';
const MAX_ANNOTATIONS = 50;
export const FIX_BUTTON = { label: 'Fix this', description: 'Ask Pullwright for a commit', identifier: 'fix' };

const TITLES = { proven: 'Proven', checked: 'Checked', unproven: 'Unproven' };

export function annotationsOf({ guard, hunks }: Proof): Annotation[] {
  const message = 'No test or check fails when this is reverted, so it needs a reader.';
  return [
    ...guard.map(({ path, line = 1, rule, detail }) => ({
      path,
      line,
      level: 'failure' as const,
      title: rule,
      message: detail,
    })),
    ...(hunks?.unnoticed ?? []).map((place) => ({ ...place, level: 'notice' as const, title: 'Untested', message })),
  ]
    .filter(({ path }) => path !== '')
    .slice(0, MAX_ANNOTATIONS);
}

export interface Verified {
  head: string;
  proof: Proof;
  report: string;
  acceptedBy: string | undefined;
  detailsUrl: string | undefined;
  offerFix: boolean;
}

export async function writeCheck(github: GitHub, verified: Verified): Promise<void> {
  const { head, proof, report, acceptedBy, detailsUrl } = verified;
  // Only an App hears of a pressed button.
  const hasButton = verified.offerFix && (await github.login()) !== 'github-actions[bot]';
  await ensureCheckRun(github, {
    name: VERIFY_CHECK,
    externalId: EXTERNAL_ID,
    headSha: head,
    conclusion: proof.verdict !== 'unproven' || acceptedBy ? 'success' : 'failure',
    title: acceptedBy ? `Accepted by ${acceptedBy}` : TITLES[proof.verdict],
    summary: report,
    annotations: annotationsOf(proof),
    buttons: hasButton ? [FIX_BUTTON] : [],
    detailsUrl,
  });
}

/** Turns a failed check run of ours green, with its receipt kept below. False when the commit has none. */
export async function passCheck(github: GitHub, head: string, acceptedBy: string, summary: string): Promise<boolean> {
  const checks = await listCheckRuns(github, head, { name: VERIFY_CHECK });
  const failed = checks.find(({ externalId, conclusion }) => externalId === EXTERNAL_ID && isFailure(conclusion));
  if (!failed) return false;
  await ensureCheckRun(github, {
    name: VERIFY_CHECK,
    externalId: EXTERNAL_ID,
    headSha: head,
    conclusion: 'success',
    title: `Accepted by ${acceptedBy}`,
    summary,
    text: `### Before it was accepted\n\n${failed.summary}`,
    detailsUrl: failed.detailsUrl,
  });
  return true;
}
