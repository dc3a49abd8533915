import type { Reporting } from '../reports/types.ts';
import libtest from './libtest.ts?script';

/** Cargo also runs `cargo run` and benchmarks through a runner, and nextest lists tests through it. */
const RUNNER = `#!/bin/bash
[[ $1 = */deps/* && ! $PULLWRIGHT_IN_RUNNER && ! " $* " =~ \\ --(list|bench|help)\\  ]] && exec "\${0%/*}/node" "\${0%/*}/libtest.cjs" test "$@"
exec "$@"`;

const RUSTDOC = `#!/bin/bash
[[ " $* " = *" --test "* && ! $PULLWRIGHT_IN_RUNNER ]] && exec "\${0%/*}/node" "\${0%/*}/libtest.cjs" rustdoc rustdoc "$@"
exec rustdoc "$@"`;

export const reporting: Reporting = {
  files: { 'libtest.cjs': libtest, 'cargo-runner': RUNNER, rustdoc: RUSTDOC },
  start: `export RUSTDOC="$hooks/rustdoc" CARGO_TARGET_{X86_64,AARCH64}_UNKNOWN_LINUX_{GNU,MUSL}_RUNNER="$hooks/cargo-runner"`,
  runs: /^cargo (\+\S+ )?(test|nextest run)(?!.* --no-run)( |$)/,
};
