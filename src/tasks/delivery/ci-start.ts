/** Says why a commit's checks have neither passed nor failed, with the remedy. */
export function whyCiHasNotRun(state: 'awaiting-approval' | 'none', commit: string): string {
  const short = commit.slice(0, 7);
  return state === 'awaiting-approval'
    ? `CI awaits approval on ${short}, so it has neither passed nor failed. Someone with write access can approve its runs on the pull request.`
    : `No check has run on ${short}, so CI has neither passed nor failed. If one should have, close and reopen the pull request, or give Pullwright an App's token.`;
}
