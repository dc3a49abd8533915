name: Pullwright
description: Turns an issue or a failing check into a pull request that carries its own proof.
author: The Pullwright maintainers
branding:
  icon: git-pull-request
  color: green

inputs:
  openai-api-key:
    description: The key for OpenAI, or for the server at `base-url`. One key is enough, and `verify` needs none.
  anthropic-api-key:
    description: The key for Anthropic.
  api-key:
    description: The key for Gemini, or for the server at `base-url`.
  github-token:
    description: Reads the repository and publishes the result. It never enters the sandbox.
    default: ${{ github.token }}
  github-login:
    description: The account behind an App's token, as `app-slug[bot]`. Other tokens need none.
  base-url:
    description: The address of another model server or a gateway, up to and including `/v1`.
  model:
    description: Overrides the `model` setting.
  model-api:
    description: Overrides the `modelApi` setting, with `responses`, `messages` or `chat`.
  effort:
    description: Overrides the `effort` setting.
  permission-mode:
    description: "`read-only`, `workspace-write` (the default), or `full-access`, which has no sandbox."
  allow-users:
    description: People without write access who may give commands, separated by commas or lines.
  allow-bots:
    description: Bots that may give commands, separated by commas or lines.
  command:
    description: What to do whatever the event, as it would follow `/agent`.
  registry-env:
    description: "`NAME=value` lines for a private package registry. Only the setup of a trusted commit gets them."
  registry-files:
    description: A YAML map from a path in the home folder, such as `.npmrc`, to its text. Treated as `registry-env` is.
  prompt:
    description: A free-form task, run in place in `working-directory`. Nothing is published.
  prompt-file:
    description: A file that holds the prompt.
  working-directory:
    description: The folder for `prompt`, from the workspace's top.
  output-schema:
    description: A JSON Schema, or the path of one, that the final message of `prompt` must match.
  output-file:
    description: A file to write the final message to.
  openai-identity-provider-id:
    description: For access to OpenAI with the workflow's OIDC token in place of a key.
  anthropic-federation-rule-id:
    description: For access to Anthropic with the workflow's OIDC token in place of a key.
  anthropic-organization-id:
    description: The organisation that owns the federation rule.
  anthropic-workspace-id:
    description: The workspace, where the federation rule covers several.
  service-account-id:
    description: The service account that the OIDC token acts as. OpenAI requires it.
  oidc-audience:
    description: The OIDC token's audience, if it is not `https://api.openai.com/v1` or `https://api.anthropic.com`.

outputs:
  status:
    description: "`succeeded`, `failed`, `cancelled`, or `skipped` when the event started no run."
  outcome:
    description: "`changed`, `answered`, `no_change_needed`, `cannot_reproduce`, `needs_information` or `blocked`."
  verdict:
    description: "`proven`, `checked` or `unproven`, when there was a change to prove."
  ci-verdict:
    description: "`caused_by_change`, `already_failing`, `flaky`, `infrastructure` or `unknown`, when CI was investigated."
  final-message:
    description: The model's last words. Treat them as untrusted text.
  branch:
    description: The branch that the change was pushed to.
  pull-request-number:
    description: The pull request that was opened or updated.
  pull-request-url:
    description: Its address.
  cost-usd:
    description: What the run cost. Empty when the model's price is unknown.

runs:
  using: node24
  main: dist/action.js
