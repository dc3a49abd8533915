import { createHmac, generateKeyPairSync, randomUUID, verify } from 'node:crypto';
import { timestamp, WRITE_PERMISSIONS } from './world.ts';

/** A GitHub App with one installation, on every repository. */
export class FakeApp {
  deliveries = [];
  /** Set `webhookUrl` once the server under test listens. */
  webhookUrl;
  /** What `POST /app-manifests/{code}/conversions` takes, once. */
  manifestCode = randomUUID();
  tokenLifetimeMs = 3_600_000;
  #world;
  #publicKey;

  constructor(world, { slug = 'pullwright', webhookSecret = randomUUID(), permissions = WRITE_PERMISSIONS, ...rest }) {
    const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    Object.assign(this, { slug, webhookSecret, permissions, id: world.nextId(), installationId: world.nextId() }, rest);
    this.login = `${slug}[bot]`;
    this.privateKey = privateKey.export({ type: 'pkcs1', format: 'pem' });
    this.#publicKey = publicKey;
    this.#world = world;
    world.app = this;
  }

  /** The variables that point Probot here. It needs the fake started with `apiPrefix: '/api/v3'`. */
  get env() {
    const { host } = new URL(this.#world.url);
    return {
      APP_ID: String(this.id),
      PRIVATE_KEY: this.privateKey,
      WEBHOOK_SECRET: this.webhookSecret,
      GHE_HOST: host,
      GHE_PROTOCOL: 'http',
    };
  }

  signed(jwt = '') {
    const [header, claims, signature = ''] = jwt.split('.');
    if (!verify('sha256', Buffer.from(`${header}.${claims}`), this.#publicKey, Buffer.from(signature, 'base64url')))
      return false;
    const { iss, exp } = JSON.parse(Buffer.from(claims, 'base64url'));
    return String(iss) === String(this.id) && exp * 1000 > Date.now();
  }

  /** Expires every token minted so far. */
  expireTokens() {
    for (const token of this.#world.tokens.values()) if (token.login === this.login) token.expiresAt = 0;
  }

  /** Sends an event as a signed webhook. The delivery's `status` is 0 if nothing answered. */
  async deliver(event, { secret = this.webhookSecret, ...options } = {}) {
    const delivery = this.miss(event, options);
    const body = JSON.stringify(delivery.payload);
    const headers = {
      'content-type': 'application/json',
      'x-github-event': event.name,
      'x-github-delivery': delivery.guid,
      'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    };
    try {
      const response = await fetch(this.webhookUrl, {
        method: 'POST',
        headers,
        body,
        signal: AbortSignal.timeout(10_000),
      });
      await response.arrayBuffer();
      delivery.status = response.status;
    } catch (error) {
      delivery.error = error;
    }
    return delivery;
  }

  redeliver(delivery) {
    return this.deliver(delivery, { guid: delivery.guid, redelivery: true });
  }

  /** Records a delivery that found the server down. */
  miss({ name, payload }, { guid = randomUUID(), redelivery = false, at = Date.now() } = {}) {
    const delivery = {
      id: this.#world.nextId(),
      guid,
      name,
      payload: { ...payload, installation: { id: this.installationId } },
      redelivery,
      deliveredAt: timestamp(at),
      status: 0,
    };
    this.deliveries.push(delivery);
    return delivery;
  }
}
