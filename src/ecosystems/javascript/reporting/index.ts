import { shim } from '../../reports/shim.ts';
import type { Reporting } from '../../reports/types.ts';
import preload from './preload.ts?script';

/** The preload makes the reporter, and the runner is given a module that hands it over. */
const REPORTER = "globalThis[Symbol.for('pullwright.reporter')]";

export const reporting: Reporting = {
  files: {
    'preload.cjs': preload,
    'jest.cjs': `module.exports = ${REPORTER};`,
    'vitest.mjs': `export default ${REPORTER};`,
    'jasmine.cjs': `jasmine.getEnv().addReporter(${REPORTER});`,
  },
  start: [
    'export NODE_OPTIONS="--require $hooks/preload.cjs $NODE_OPTIONS"',
    // Scripts often set the variable anew.
    shim(
      'node',
      '[[ $NODE_OPTIONS = *preload.cjs* || $PULLWRIGHT_IN_RUNNER ]] || export NODE_OPTIONS="--require $hooks/preload.cjs $NODE_OPTIONS"\nexec "$real" "$@"',
    ),
    shim(
      'bun',
      '[[ $1 = test && ! $PULLWRIGHT_IN_RUNNER ]] || exec "$real" "$@"\nPULLWRIGHT_IN_RUNNER=1 exec "$real" "$@" --reporter=junit --reporter-outfile="$hooks/reports/bun-$$.xml"',
    ),
  ].join('\n'),
  runs: /^(vitest|jest|_?mocha|ava|tap|tape|jasmine|react-scripts test|bun test(?!.*--pass-with)|(node|tsx) (.* )?--test)( |$)/,
};
