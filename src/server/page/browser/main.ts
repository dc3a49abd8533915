import { ApiError, createClient } from '../../../client/client.ts';
import { messageOf } from '../../../contract/errors.ts';
import { Connection } from './connection.ts';
import { button, element, fill, link } from './dom.ts';
import { ListPage } from './list-page.ts';
import { RunPage } from './run-page.ts';
import { currentSession, forgetSession, shareSession, signInForm, signOut } from './session.ts';
import { showUsage } from './usage-page.ts';

/** This script is served from `assets/`. */
const root = new URL('..', import.meta.url).href.replace(/\/$/, '');

async function open(main: HTMLElement, nav: HTMLElement): Promise<unknown> {
  const session = currentSession();
  const token = session?.token ?? new URLSearchParams(location.hash.slice(1)).get('token');
  if (!token)
    return fill(main, signInForm("Enter the server's API token. It is kept until you sign out or close its last tab."));

  const client = createClient({ url: root, token });
  const connection = new Connection();
  const [page, id] = location.pathname.slice(new URL(`${root}/`).pathname.length).split('/');
  const tab = (path: string, name: string) =>
    Object.assign(link(`${root}/${path}`, 'tab', name), { ariaCurrent: path === page && !id ? 'page' : null });
  main.before(connection.element);
  const leave = button('Sign out', 'small', () => {
    signOut();
    reload();
  });
  if (session) fill(nav, tab('runs', 'Runs'), tab('usage', 'Usage'), leave);
  try {
    if (page === 'usage') return await showUsage(main, client);
    if (!id) return await new ListPage(client, connection).show(main);
    const run = await client.getRun(decodeURIComponent(id));
    return await new RunPage(run, client, connection, session?.actor).show(main);
  } catch (error) {
    connection.element.remove();
    if (error instanceof ApiError && (error.status === 401 || error.status === 403)) {
      forgetSession();
      fill(nav);
      document.title = 'Pullwright';
      const reason = session
        ? 'The server refused that token.'
        : 'This link has expired, or is for another run. The API token opens every run.';
      return fill(main, signInForm(reason));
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

function reload(): void {
  fill(document.body);
  location.reload();
}

const [main, nav] = [document.querySelector('main'), document.querySelector('nav')];
addEventListener('hashchange', reload);
shareSession(reload);
// The browser's page cache would show a page as it was left, even to someone who has signed out since.
addEventListener('pagehide', () => {
  history.replaceState({ scrollY }, '');
  fill(document.body);
});
addEventListener('pageshow', ({ persisted }) => persisted && reload());
if (main && nav) await open(main, nav);
