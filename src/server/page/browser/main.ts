import { ApiError, createClient } from '../../../client/client.ts';
import { messageOf } from '../../../contract/errors.ts';
import { button, element, fill } from './dom.ts';
import { showList } from './list-page.ts';
import { RunPage } from './run-page.ts';
import { signInForm } from './sign-in.ts';

const TOKEN_KEY = 'pullwright.apiToken';

/** This script is served from `assets/`. */
const root = new URL('..', import.meta.url).href.replace(/\/$/, '');

function useApiToken(token: string | undefined): void {
  if (token) sessionStorage.setItem(TOKEN_KEY, token);
  else sessionStorage.removeItem(TOKEN_KEY);
  location.reload();
}

async function open(main: HTMLElement, nav: HTMLElement): Promise<unknown> {
  const apiToken = sessionStorage.getItem(TOKEN_KEY);
  const token = apiToken ?? new URLSearchParams(location.hash.slice(1)).get('token');
  const askForToken = (reason: string) => fill(main, signInForm(reason, useApiToken));
  if (!token) return askForToken("Enter the server's API token. It is kept until this tab closes.");

  const client = createClient({ url: root, token });
  const id = decodeURIComponent(location.pathname.slice(new URL(`${root}/runs/`).pathname.length));
  try {
    fill(nav, apiToken !== null && button('Sign out', 'small', () => useApiToken(undefined)));
    return await (id
      ? new RunPage(await client.getRun(id), client, apiToken !== null).show(main)
      : showList(main, client));
  } catch (error) {
    if (error instanceof ApiError && (error.status === 401 || error.status === 403)) {
      sessionStorage.removeItem(TOKEN_KEY);
      fill(nav);
      return askForToken(
        apiToken
          ? 'The server refused that token.'
          : 'This link has expired, or is for another run. The API token opens every run.',
      );
    }
    const notice = element(
      'div',
      'card gate',
      element('h1', '', 'This could not be loaded'),
      element('p', 'muted', messageOf(error)),
      button('Try again', '', () => location.reload()),
    );
    return main.prepend(Object.assign(notice, { role: 'alert' }));
  }
}

const [main, nav] = [document.querySelector('main'), document.querySelector('nav')];
addEventListener('hashchange', () => location.reload());
if (main && nav) await open(main, nav);
