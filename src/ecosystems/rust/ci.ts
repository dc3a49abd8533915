import type { CiCommands } from '../ecosystem.ts';

export const ci: CiCommands = {
  programs: /^cargo( |$)/,
  installs: /^cargo (install|fetch|update|generate-lockfile)( |$)/,
  needless: /^rustup /,
  // Tests need no earlier build, so a build is one more check.
  checks: /^cargo (\+\S+ )?(clippy|fmt|check|doc|build)( |$)/,
  reports: /^cargo (\+\S+ )?(bench|package|tarpaulin|llvm-cov|miri|fuzz|outdated|deny)( |$)/,
  actions: { 'actions-rs/cargo': ({ command = '', args = '' }) => `cargo ${command} ${args}` },
  adapt: (text) => [
    {
      command: text
        .replace(/\bcargo install /, 'cargo install --root "$HOME/.local" ')
        .replace(/\bcargo test(?!.*--no-fail-fast)(?= |$)/, 'cargo test --no-fail-fast'),
    },
  ],
};
