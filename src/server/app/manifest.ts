import { parse } from 'yaml';
import { z } from 'zod';
import manifestText from '../../../app.yml?raw';
import { UserError } from '../../contract/errors.ts';
import type { Config } from '../config.ts';
import { webhookPathOf } from './config.ts';

/** `app.yml` with this server's addresses. The address to return to is added once a browser has shown it. */
export function manifestFor({ env, publicUrl }: Pick<Config, 'env' | 'publicUrl'>): Record<string, unknown> {
  const webhookUrl = env.WEBHOOK_PROXY_URL?.trim() || (publicUrl && publicUrl + webhookPathOf(env));
  if (!webhookUrl) {
    throw new UserError(
      'Set PULLWRIGHT_PUBLIC_URL to the address at which GitHub will reach this server, such as https://agent.example.com. On a laptop, use the address of a tunnel.',
    );
  }
  const manifest = z.record(z.string(), z.unknown()).parse(parse(manifestText));
  return { ...manifest, url: publicUrl ?? webhookUrl, hook_attributes: { url: webhookUrl, active: true } };
}
