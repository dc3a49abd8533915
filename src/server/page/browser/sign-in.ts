import { element } from './dom.ts';

/** Asks for the API token. `reason` says why the visitor cannot go on without it. */
export function signInForm(reason: string, signIn: (token: string) => void): HTMLElement {
  const field = Object.assign(element('input', 'field'), {
    type: 'password',
    required: true,
    autofocus: true,
    placeholder: 'PULLWRIGHT_API_TOKEN',
    ariaLabel: 'API token',
    // What a header can carry.
    pattern: '\\s*[ -~]+\\s*',
  });
  const form = element(
    'form',
    'card gate',
    element('h1', '', 'Sign in'),
    element('p', 'muted', reason),
    field,
    element('button', 'button primary', 'Sign in'),
  );
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    signIn(field.value.trim());
  });
  return form;
}
