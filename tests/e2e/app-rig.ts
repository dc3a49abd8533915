import { MANIFEST } from '../server/app/rig.ts';
import { startWorld, until } from './rig.ts';
import { startServer } from './server-rig.ts';

export const PUBLIC_URL = 'https://agent.example.com';

/** As `startWorld`, with events sent to `serve` as signed webhooks. The App has just the permissions of `app.yml`. */
export async function startAppWorld({ env, serve = true, ...options } = {}) {
  const world = await startWorld({ ...options, apiPrefix: '/api/v3' });
  const { github, repo, model } = world;
  const app = github.createApp({ permissions: MANIFEST.default_permissions });

  const appWorld = {
    ...world,
    app,
    bot: app.login,
    server: undefined,

    /** Starts the server, or starts it again on the same data. */
    async serve(moreEnv) {
      const { dataDir } = appWorld.server ?? {};
      appWorld.server = await startServer({
        model,
        dataDir,
        env: { ...app.env, PULLWRIGHT_PUBLIC_URL: PUBLIC_URL, ...env, ...moreEnv },
      });
      app.webhookUrl = `${appWorld.server.url}/api/github/webhooks`;
    },

    /** Waits until a delivery is decided and its run has ended. `outputs` is what the Action would have set. */
    async settled({ guid }) {
      const decided = () => appWorld.server.logs.find(({ deliveryId, decision }) => deliveryId === guid && decision);
      await until(decided);
      if (decided().decision !== 'run') return { outputs: { status: 'skipped' } };
      const read = async () => (await appWorld.server.request(`/agent/runs/${guid}`)).json();
      await until(async () => (await read()).finishedAt);
      const run = await read();
      return { run, outputs: { status: run.status, outcome: run.outcome, verdict: run.verdict } };
    },

    deliver: async (event) => appWorld.settled(await app.deliver(event)),
    commentEvent: (topic, body, { author } = {}) =>
      repo.events.issueComment(repo.comment(topic.number, body, { author })),
    command: (topic, body, options) => appWorld.deliver(appWorld.commentEvent(topic, body, options)),
    lastReply: (topic) => repo.comments(topic.number, app.login).at(-1)?.body,
  };
  if (serve) await appWorld.serve();
  return appWorld;
}
