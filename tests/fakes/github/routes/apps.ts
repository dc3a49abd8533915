import { created, found, Refusal, Reply, route } from '../http.ts';
import { userJson } from '../shapes.ts';
import { covers, timestamp } from '../world.ts';

const appJson = ({ app, url }) => ({
  id: app.id,
  slug: app.slug,
  name: app.slug,
  permissions: app.permissions,
  html_url: `${url}/apps/${app.slug}`,
});

const deliveryJson = (delivery) => ({
  id: delivery.id,
  guid: delivery.guid,
  delivered_at: delivery.deliveredAt,
  redelivery: delivery.redelivery,
  status: delivery.status >= 200 && delivery.status < 300 ? 'OK' : 'failed to connect to host',
  status_code: delivery.status,
  event: delivery.name,
  action: delivery.payload.action ?? null,
  installation_id: delivery.payload.installation.id,
  repository_id: delivery.payload.repository?.id ?? null,
});

const deliveryOf = ({ world, params }) => found(world.app.deliveries.find(({ id }) => id === Number(params.id)));

export const appRoutes = [
  route('GET /app', 'app', ({ world }) => appJson(world)),

  route('GET ~/installation', 'app', ({ world: { app }, repo }) => ({
    id: app.installationId,
    app_id: app.id,
    app_slug: app.slug,
    account: userJson(repo.owner),
    permissions: app.permissions,
  })),

  route('POST /app/installations/:id/access_tokens', 'app', ({ world, params, body }) => {
    const { app } = world;
    if (Number(params.id) !== app.installationId) throw new Refusal(404, 'Not Found');
    const { permissions = app.permissions } = body;
    const granted = { metadata: 'read', ...app.permissions };
    if (!Object.entries(permissions).every(([name, level]) => covers(granted[name], level))) {
      throw new Refusal(422, 'The permissions requested are not granted to this installation.');
    }
    const all = [...world.repositories.values()];
    const repositories =
      body.repositories ?? body.repository_ids?.map((id) => all.find((repo) => repo.id === id)?.name);
    if (repositories?.some((name) => !all.some((repo) => repo.name === name))) {
      throw new Refusal(
        422,
        'There is at least one repository that does not exist or is not accessible to the parent installation.',
      );
    }
    const token = world.createToken({ login: app.login, permissions, repositories, lifetimeMs: app.tokenLifetimeMs });
    const expires_at = timestamp(Date.now() + app.tokenLifetimeMs);
    return created({ token, expires_at, permissions, repository_selection: repositories ? 'selected' : 'all' });
  }),

  route('DELETE /installation/token', 'metadata=read', ({ world, caller }) => {
    world.tokens.delete(caller.value);
    return new Reply(204);
  }),

  // Newest first, and paged by a cursor.
  route('GET /app/hook/deliveries', 'app', ({ world, query, url }) => {
    const older = world.app.deliveries.filter(({ id }) => id < Number(query.cursor ?? Infinity)).reverse();
    const page = older.slice(0, Math.min(Number(query.per_page ?? 30), 100));
    const next = new URL(url);
    next.searchParams.set('cursor', page.at(-1)?.id);
    return new Reply(200, page.map(deliveryJson), older.length > page.length ? { link: `<${next}>; rel="next"` } : {});
  }),

  route('GET /app/hook/deliveries/:id', 'app', (request) => {
    const delivery = deliveryOf(request);
    return { ...deliveryJson(delivery), request: { headers: {}, payload: delivery.payload } };
  }),

  route('POST /app/hook/deliveries/:id/attempts', 'app', (request) => {
    // GitHub answers first and delivers later.
    void request.world.app.redeliver(deliveryOf(request));
    return new Reply(202, {});
  }),

  route('POST /app-manifests/:code/conversions', 'nothing', ({ world, params }) => {
    const { app } = world;
    if (params.code !== app?.manifestCode) throw new Refusal(404, 'Not Found');
    app.manifestCode = undefined;
    return created({
      ...appJson(world),
      pem: app.privateKey,
      webhook_secret: app.webhookSecret,
      client_id: `Iv1.${app.id}`,
      client_secret: 'unused',
    });
  }),
];

/** The pages of GitHub's site that registering passes through, for a person who agrees at once. */
export const registrationRoutes = [
  route('POST /organizations/:organization/settings/apps/new', 'nothing', ({ world: { app }, params, query, raw }) => {
    const manifest = JSON.parse(new URLSearchParams(raw.toString()).get('manifest'));
    app.registration = { ...params, manifest };
    const location = `${manifest.redirect_url}?code=${app.manifestCode}&state=${query.state}`;
    return new Reply(302, undefined, { location });
  }),

  route('GET /apps/:slug/installations/new', 'nothing', () => {
    return new Reply(200, Buffer.from('<link rel="icon" href="data:,">Install'), { 'content-type': 'text/html' });
  }),
];
