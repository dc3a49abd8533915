import { stringify } from 'yaml';

export const CI = '.github/workflows/ci.yml';

/** A job on Linux. A step that is text is its script. */
export const job = (steps, more = {}) => ({
  'runs-on': 'ubuntu-latest',
  ...more,
  steps: [{ uses: 'actions/checkout@v5' }, ...steps.map((step) => (typeof step === 'string' ? { run: step } : step))],
});

export const workflow = (jobs, more = {}) => stringify({ on: ['pull_request'], ...more, jobs });
