import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const FILE = 'authorities.jks';
const CERTIFICATE = /(?<=-----BEGIN CERTIFICATE-----)[^-]+/g;
const [MAGIC, VERSION, TRUSTED_CERTIFICATE] = [0xfeedfeed, 2, 2];
/** The JDK's default password, and the phrase that the format adds to it. They guard only against damage. */
const DIGEST_PREFIX = Buffer.concat([Buffer.from('changeit', 'utf16le').swap16(), Buffer.from('Mighty Aphrodite')]);

function integer(value: number, bytes = 4): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntBE(value, 0, bytes);
  return buffer;
}

const text = (value: string) => Buffer.concat([integer(value.length, 2), Buffer.from(value)]);

/** `keytool` would start a JVM for each certificate. */
function javaKeyStore(certificates: readonly Buffer[]): Buffer {
  const date = Buffer.alloc(8);
  const entries = certificates.flatMap((der, index) => [
    ...[integer(TRUSTED_CERTIFICATE), text(`authority-${index}`), date],
    ...[text('X.509'), integer(der.length), der],
  ]);
  const body = Buffer.concat([integer(MAGIC), integer(VERSION), integer(certificates.length), ...entries]);
  return Buffer.concat([body, createHash('sha1').update(DIGEST_PREFIX).update(body).digest()]);
}

/** Java reads no PEM bundle, so the machine's is converted into `folder`. Gives the JVM's options for it. */
export async function trustStoreOptions(
  path: string | undefined,
  folder: { hostPath: string; path: string },
): Promise<string[]> {
  const bundle = path ? await readFile(path, 'latin1').catch(() => '') : '';
  const certificates = (bundle.match(CERTIFICATE) ?? []).map((base64) => Buffer.from(base64, 'base64'));
  if (certificates.length === 0) return [];
  await writeFile(join(folder.hostPath, FILE), javaKeyStore(certificates));
  return [`-Djavax.net.ssl.trustStore="${join(folder.path, FILE)}"`];
}
