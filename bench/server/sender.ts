// Sends signed webhooks on a fixed schedule. Each is timed from when it was due, so a slow answer cannot slow the load.
import { createHmac, randomUUID } from 'node:crypto';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';

const { url, webhookSecret, installationId, events, rate } = workerData;

const signed = JSON.parse(events).map(({ name, payload }) => {
  const body = JSON.stringify({ ...payload, installation: { id: installationId } });
  const headers = {
    'content-type': 'application/json',
    'x-github-event': name,
    'x-github-delivery': randomUUID(),
    'x-hub-signature-256': `sha256=${createHmac('sha256', webhookSecret).update(body).digest('hex')}`,
  };
  return { body, headers };
});

const statusOf = ({ body, headers }) =>
  new Promise((resolve) => {
    const sending = request(url, { method: 'POST', headers }, (response) => resolve(response.resume().statusCode));
    sending.on('error', () => resolve(0)).end(body);
  });

const startAt = performance.now() + 200;
const answers = signed.map(async (webhook, index) => {
  const dueAt = startAt + (index * 1000) / rate;
  await sleep(dueAt - performance.now());
  const status = await statusOf(webhook);
  return { ok: status >= 200 && status < 300, ms: performance.now() - dueAt };
});
parentPort.postMessage(await Promise.all(answers));
