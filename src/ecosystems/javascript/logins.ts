import { z } from 'zod';
import { STAND_IN } from '../../sandbox/logins.ts';
import { base64, basicLogin, type Login, type LoginSources, STAND_IN_PAIR, tokenLogin } from '../logins.ts';
import { readYaml, textField } from '../manifests.ts';

const yarnRegistrySchema = z.object({ npmRegistryServer: textField, npmAuthToken: textField, npmAuthIdent: textField });
const yarnRegistriesSchema = z.record(z.string(), yarnRegistrySchema).catch({});
const yarnSchema = yarnRegistrySchema.extend({ npmScopes: yarnRegistriesSchema, npmRegistries: yarnRegistriesSchema });

/** `user:password`, which may be in Base64 already. */
const pairLogin = (urls: string[], pair: string): Login => ({
  urls,
  authorization: `Basic ${pair.includes(':') ? base64(pair) : pair}`,
  standIns: { [pair]: pair.includes(':') ? STAND_IN_PAIR : base64(STAND_IN_PAIR) },
});

/** `//host/path/:_authToken=...` and its like, which npm, pnpm, Bun and Yarn 1 read. */
async function npmLogins(sources: LoginSources): Promise<Login[]> {
  const variables = Object.entries(sources.env).map(([name, value]) => `${name.replace(/^npm_config_/i, '')}=${value}`);
  const text = [...(await sources.texts(/(^|\/)\.?npmrc$/)), ...variables].join('\n');
  const registries = new Map<string, Record<string, string>>();
  for (const [, address = '', key = '', value = ''] of text.matchAll(/^[ \t]*"?\/\/(\S+):(\w+)"?[ \t]*=(.*)$/gm)) {
    const unquoted = value.trim().replace(/^(["'])(.*)\1$|^([^;#]*?)\s*[;#].*$/, '$2$3');
    if (!unquoted.includes('${')) registries.set(address, { ...registries.get(address), [key]: unquoted });
  }
  return [...registries].flatMap(([address, { _authToken: token, _auth: pair, username, _password: encoded }]) => {
    const urls = sources.urlsOf(address);
    const logins = [...(token ? [tokenLogin(urls, token)] : []), ...(pair ? [pairLogin(urls, pair)] : [])];
    if (!username || !encoded) return logins;
    const login = basicLogin(urls, username, Buffer.from(encoded, 'base64').toString());
    return [...logins, { ...login, standIns: { ...login.standIns, [encoded]: base64(STAND_IN) } }];
  });
}

/** Yarn 2 and later. */
async function yarnLogins(sources: LoginSources): Promise<Login[]> {
  const { YARN_NPM_REGISTRY_SERVER, YARN_NPM_AUTH_TOKEN, YARN_NPM_AUTH_IDENT } = sources.env;
  const files = (await sources.texts(/(^|\/)\.yarnrc\.yml$/)).map((text) => readYaml(yarnSchema, text));
  const main = YARN_NPM_REGISTRY_SERVER ?? files.find((file) => file.npmRegistryServer)?.npmRegistryServer;
  const registries = [
    { npmRegistryServer: main, npmAuthToken: YARN_NPM_AUTH_TOKEN, npmAuthIdent: YARN_NPM_AUTH_IDENT },
    ...files.flatMap((file) => [
      file,
      ...Object.entries(file.npmScopes).map(([name, scope]) => ({
        ...scope,
        npmRegistryServer: files.map(({ npmScopes }) => npmScopes[name]?.npmRegistryServer).find(Boolean),
      })),
      ...Object.entries(file.npmRegistries).map(([npmRegistryServer, registry]) => ({
        ...registry,
        npmRegistryServer,
      })),
    ]),
  ];
  return registries.flatMap(({ npmRegistryServer: server = main, npmAuthToken: token, npmAuthIdent: pair }) => {
    if (!server) return [];
    const urls = server.startsWith('//') ? sources.urlsOf(server.slice(2)) : [server];
    return [...(token ? [tokenLogin(urls, token)] : []), ...(pair ? [pairLogin(urls, pair)] : [])];
  });
}

export const findLogins = async (sources: LoginSources): Promise<Login[]> => [
  ...(await npmLogins(sources)),
  ...(await yarnLogins(sources)),
];
