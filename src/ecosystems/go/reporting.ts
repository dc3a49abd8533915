import { shim } from '../reports/shim.ts';
import type { Reporting } from '../reports/types.ts';
import goTest from './go-test.ts?script';

// Not GOFLAGS=-json, which would reach `go vet` and `go list` too, and change what they do.
export const reporting: Reporting = {
  files: { 'go-test.cjs': goTest },
  start: shim(
    'go',
    `[[ $1 = test && ! $PULLWRIGHT_IN_RUNNER && ! " $* " =~ \\ -(c|n|list|exec)[\\ =] ]] && exec "$hooks/node" "$hooks/go-test.cjs" "$real" "$@"
exec "$real" "$@"`,
  ),
  runs: /^go test(?!.* -(c|n|list|exec)\b)( |$)/,
};
