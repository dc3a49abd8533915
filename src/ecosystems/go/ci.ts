import type { CiCommands } from '../ecosystem.ts';

export const ci: CiCommands = {
  programs: /^go(fmt|testsum)?( |$)/,
  installs: /^go (install|get|mod download)( |$)/,
  needless: /^go env( |$)/,
  checks: /^(go (vet|mod (verify|tidy))|gofmt|staticcheck)( |$)/,
  tests: /^(gotestsum|ginkgo)( |$)/,
  reports: /^(go tool cover|goveralls|go test .*-(bench|fuzz))\b/,
  actions: { 'golangci/golangci-lint-action': ({ args = '' }) => `golangci-lint run ${args}` },
  // A runner has Go's own folder for programs on PATH.
  adapt: (text) => [{ command: text.replace(/^go install /, 'GOBIN="$HOME/.local/bin" go install ') }],
};
